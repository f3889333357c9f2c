//! `assets`: a game's data files.

use std::rc::Rc;

use super::binding::{Namespace, whole};
use crate::content::source::Source;
use crate::model::value::Value;
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::plain::Args;

pub fn install(assets: &Namespace) -> mlua::Result<()> {
    assets.plain("text", |host, args| Ok(vec![read(host, args)?.text.as_str().into()]))?;
    assets.plain("xml", super::xml::parse)?;
    assets.plain("lines", |host, args| {
        let source = read(host, args)?;
        let lines = || source.text.lines().map(str::trim_end).zip(1..).filter(|(line, _)| !line.is_empty());
        host.meter.charge(40 * lines().count())?;
        let numbers = Value::list(lines().map(|(_, number): (_, usize)| whole(number)));
        Ok(vec![Value::list(lines().map(|(line, _)| line.into())), numbers])
    })
}

/// A file is read once for each load of the scripts, but costs the same each time, so that steps don't depend on it.
fn read(host: &Host, args: &mut Args) -> Result<Rc<Source>, ScriptError> {
    let name: String = args.next("name")?;
    let known = host.data_files.borrow().get(&name).cloned();
    let source = match known {
        Some(source) => source,
        None => {
            let source = Rc::new(host.library.data_file(&host.game, &name)?);
            if let Some(warning) = source.warning() {
                host.printer.warn(warning);
            }
            host.data_files.borrow_mut().insert(name, source.clone());
            source
        }
    };
    host.meter.charge(20_000 + source.text.len() / 4)?;
    Ok(source)
}

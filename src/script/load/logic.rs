//! Reads `game.logic`.

use mlua::{Function, Table as LuaTable, Value as LuaValue};

use crate::logic::Mask;
use crate::model::limits;
use crate::model::manifest::Manifest;
use crate::model::manifest::layers::BOARD;
use crate::model::manifest::logic::{self, ClueStyle, Givens, Logic};
use crate::model::manifest::site::Site;
use crate::model::value::error::ValueError;
use crate::model::value::{Key, Table, Value};
use crate::script::api::puzzle;
use crate::script::error::ScriptError;
use crate::script::fault::PRELUDE;
use crate::script::plain::{Fields, Plain};
use crate::script::transfer;
use crate::script::vm::Vm;

/// The name that the host calls `game.rules` by.
pub const RULES: &str = "rules";
const FIELDS: [&str; 7] = ["values", "blank", "drafts", "layer", "action", "givens", "clues"];

/// Adds it to `manifest`, with its options.
pub fn read(vm: &Vm, declared: &LuaValue, manifest: &mut Manifest) -> Result<(), ScriptError> {
    let declared = transfer::take(&vm.lua, &vm.host, declared).map_err(|error| error.under("game.logic"))?;
    let logic = read_fields(&Fields::new("game.logic", &declared, &FIELDS)?, manifest)?;
    let methods = puzzle::methods(&vm.lua, &vm.host)?;
    let prelude = vm.lua.load(include_str!("../prelude/puzzle.lua")).set_name(format!("={PRELUDE}"));
    let state_rules: Function = prelude.call((methods, limits::TEST_CASES))?;
    vm.lua.registry_value::<LuaTable>(&vm.host.registry.search)?.raw_set(RULES, state_rules)?;
    for option in logic::options() {
        if manifest.options.iter().all(|own| own.name != option.name) {
            manifest.options.push(option);
        }
    }
    manifest.search.is_declared = true;
    manifest.logic = Some(logic);
    Ok(())
}

fn wrong(field: &str, fault: &str) -> ValueError {
    ValueError::about(field, format!("game.logic: `{field}` {fault}"))
}

fn read_fields(fields: &Fields, manifest: &Manifest) -> Result<Logic, ValueError> {
    let name: Option<String> = fields.get("action")?;
    let action = name.map_or_else(|| manifest.writing().or(manifest.action("put")), |name| manifest.action(&name));
    let action =
        action.filter(|action| action.cell_count() == 1 && action.required_args() <= 1 && !action.args.is_empty());
    let action =
        action.ok_or_else(|| wrong("action", "must name an action that takes a cell or an edge, and then a value"))?;
    let mut values: Vec<i32> = fields.get("values")?.unwrap_or_else(|| action.values.clone());
    values.sort_unstable();
    values.dedup();
    if !(2..=Mask::BITS as usize).contains(&values.len()) || values[0] < 1 {
        return Err(wrong("values", "must list from 2 to 32 numbers, all above 0"));
    }
    let usual_layer = [BOARD, "edges", "corners"][action.site as usize];
    let givens = match fields.get("givens")? {
        None | Some(Value::Bool(false)) => Givens::None,
        Some(Value::Bool(true)) => Givens::Anywhere,
        Some(other) if other.as_str() == Some("symmetric") => Givens::Symmetric,
        Some(_) => return Err(wrong("givens", "must be true, false or \"symmetric\"")),
    };
    let usual_clues = ClueStyle { layer: BOARD.into(), zero: 0, none: -1, is_kept: false };
    let clues = Fields::new("game.logic: `clues`", &fields.get("clues")?.unwrap_or_default(), &ClueStyle::FIELDS)?;
    let mut logic = Logic {
        layer: fields.get("layer")?.unwrap_or(usual_layer.into()),
        site: action.site,
        blank: fields.get("blank")?,
        drafts: Vec::new(),
        action: action.name.clone(),
        clues: puzzle::read_clue_style(&clues, &usual_clues)?,
        values,
        givens,
    };
    if logic.blank.is_some_and(|blank| logic.mask_of(blank).is_none()) {
        return Err(wrong("blank", "must be one of the `values`"));
    }
    if (logic.site == Site::Edge) != (logic.layer == "edges") {
        return Err(wrong("layer", "must be \"edges\" if the action takes an edge, and only then"));
    }
    let drafts: std::sync::Arc<Table> = fields.get("drafts")?.unwrap_or_default();
    let draft = |(entry, values): &(Key, Value)| {
        let Key::Int(entry) = *entry else { return None };
        let masks: Vec<Mask> =
            Vec::read(values).ok()?.into_iter().map(|value| logic.mask_of(value)).collect::<Option<_>>()?;
        let (entry, all) = (i32::try_from(entry).ok()?, masks.iter().fold(0, |all, one| all | one));
        (entry > 0 && logic.mask_of(entry).is_none() && all.count_ones() > 1).then(|| (entry, all, masks[0]))
    };
    let drafts = drafts.entries().map(draft).collect::<Option<_>>();
    logic.drafts =
        drafts.ok_or_else(|| wrong("drafts", "must give, for other numbers above 0, two or more of the `values`"))?;
    Ok(logic)
}

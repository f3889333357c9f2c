//! The methods that state a rule.

use indexmap::IndexSet;

use super::reading::{Method, next_with, read_place, read_places};
use crate::grid::Cell;
use crate::logic::{Amount, Mask, Test};
use crate::model::manifest::site::Site;
use crate::model::puzzle::{Label, Stating};
use crate::model::value::Value;
use crate::model::value::error::ValueError;
use crate::script::api::binding::Returns;
use crate::script::error::ScriptError;
use crate::script::plain::{Args, Fields, OneOrMore, Plain, must_be};

pub const METHODS: [Method; 10] = [
    ("different", |stating, _, args| {
        let scope = scope(stating, args)?;
        add(stating, args, Test::Different, scope, Amount::None)
    }),
    ("count", |stating, _, args| {
        let (scope, of, amount) = (scope(stating, args)?, values(stating, args)?, amount(stating, args)?);
        add(stating, args, Test::Count(of), scope, amount)
    }),
    ("sum", |stating, _, args| {
        let (scope, amount) = (scope(stating, args)?, amount(stating, args)?);
        let (label, options) = label(stating, args, &["at", "different"])?;
        let test = Test::Sum { are_different: options.get("different")?.unwrap_or(false) };
        done(args, stating.add(test, scope, amount, label))
    }),
    ("visible", |stating, _, args| {
        let (scope, amount) = (scope(stating, args)?, amount(stating, args)?);
        add(stating, args, Test::Visible, scope, amount)
    }),
    ("sequence", sequence),
    ("unlike", |stating, _, args| {
        let (one, other) = (scope(stating, args)?, scope(stating, args)?);
        if one.len() != other.len() {
            return Err("puzzle:unlike: the two lines must be of one length".into());
        }
        add(
            stating,
            args,
            Test::Differ,
            one.into_iter().zip(other).flat_map(<[usize; 2]>::from).collect(),
            Amount::None,
        )
    }),
    ("connected", connected),
    ("joined", joined),
    ("loop", one_loop),
    ("match", |stating, _, args| {
        let groups: Vec<Value> = args.next("groups")?;
        let group = |places: &Value| {
            let places = read_places(stating, places).map_err(|fault| fault.after("puzzle:match: a group"))?;
            Ok(stating.scope(&places)?)
        };
        let groups = groups.iter().map(group).collect::<Result<_, ScriptError>>()?;
        let (of, (label, _)) = (values(stating, args)?, label(stating, args, &[])?);
        done(args, stating.add_matching(of, groups, &label))
    }),
];

fn scope(stating: &mut Stating, args: &mut Args) -> Result<Vec<usize>, ScriptError> {
    let places = next_with(args, "places", |places| read_places(stating, places))?;
    Ok(stating.scope(&places)?)
}

fn mask_of(stating: &Stating, values: &[i32]) -> Result<Mask, ValueError> {
    let lacking = |value: &i32| ValueError::from(format!("has {value}, which is not among the `values` of game.logic"));
    values.iter().try_fold(0, |all, value| Ok(all | stating.logic.mask_of(*value).ok_or_else(|| lacking(value))?))
}

/// One value, or a list of them.
fn values(stating: &Stating, args: &mut Args) -> Result<Mask, ValueError> {
    next_with(args, "value", |value| mask_of(stating, &OneOrMore::read(value)?.0))
}

fn amount(stating: &Stating, args: &mut Args) -> Result<Amount, ValueError> {
    next_with(args, "amount", |value| {
        let field = |name: &str| value.as_table().and_then(|table| table.field(name)).map(i64::read).transpose();
        match (field("clue")?, field("least")?, field("most")?) {
            (Some(clue), ..) if (0..stating.clues.len() as i64).contains(&clue) => Ok(Amount::Clue(clue as usize)),
            (None, None, None) => OneOrMore::<i64>::read(value)
                .map(|numbers| Amount::Within(numbers.0.into_iter().map(|number| (number, number)).collect()))
                .map_err(|_| must_be("a whole number, a list of them, { least = …, most = … } or a clue", value)),
            (_, least, most) => {
                Fields::new("is a range", value, &["least", "most"])?;
                Ok(Amount::Within(vec![(least.unwrap_or(i64::MIN), most.unwrap_or(i64::MAX))]))
            }
        }
    })
}

/// The sentence, and the options after it.
fn label<'a>(stating: &Stating, args: &mut Args<'a>, names: &[&str]) -> Result<(Label, Fields<'a>), ScriptError> {
    let (text, options) = (args.next("sentence")?, args.options(names)?);
    let at = options.get::<Value>("at")?.map(|at| read_place(&at, Site::Cell, stating.board));
    let at = at.transpose().map_err(|fault| fault.after(format!("{}: `at`", args.function)))?;
    Ok((Label { text, at: at.map(|at| (Site::Cell, at)), nodes: Vec::new() }, options))
}

fn add(stating: &mut Stating, args: &mut Args, test: Test, scope: Vec<usize>, amount: Amount) -> Returns {
    let (label, _) = label(stating, args, &["at"])?;
    done(args, stating.add(test, scope, amount, label))
}

fn done(args: &Args, added: Result<(), String>) -> Returns {
    added.map(|()| Vec::new()).map_err(|fault| format!("{}: {fault}", args.function).into())
}

fn sequence(stating: &mut Stating, _: &Value, args: &mut Args) -> Returns {
    let (scope, form) = (scope(stating, args)?, args.options(&["allow", "avoid", "runs", "of"])?);
    let (label, _) = label(stating, args, &["at"])?;
    let lists = |name: &str| -> Result<Option<Vec<Vec<u8>>>, ValueError> {
        let index = |value: &i32| Ok(mask_of(stating, &[*value])?.trailing_zeros() as u8);
        let read = |lists: Vec<Vec<i32>>| lists.iter().map(|list| list.iter().map(index).collect()).collect();
        let lists = form.get(name)?.map(read).transpose();
        lists.map_err(|fault: ValueError| fault.after(format!("puzzle:sequence: `{name}`")))
    };
    let mut tests = Vec::new();
    if let Some(mut allowed) = lists("allow")? {
        if allowed.iter().any(|one| one.len() != scope.len()) {
            return Err(format!("puzzle:sequence: each sequence in `allow` must have {} values", scope.len()).into());
        }
        allowed.sort_unstable();
        tests.push((Test::Allowed(allowed), &scope[..]));
    }
    for avoided in lists("avoid")?.into_iter().flatten().filter(|avoided| !avoided.is_empty()) {
        tests.extend(scope.windows(avoided.len()).map(|window| (Test::Avoid(avoided.clone()), window)));
    }
    if let Some(lengths) = form.get::<Vec<usize>>("runs")? {
        let of: OneOrMore<i32> =
            form.get("of")?.ok_or("puzzle:sequence: `runs` needs `of`, the value that they are of")?;
        let of = mask_of(stating, &of.0).map_err(|fault| fault.after("puzzle:sequence: `of`"))?;
        tests.push((Test::Runs(of, lengths.into_iter().filter(|&length| length > 0).collect()), &scope));
    }
    let added =
        tests.into_iter().try_for_each(|(test, scope)| stating.add(test, scope.to_vec(), Amount::None, label.clone()));
    done(args, added)
}

fn connected(stating: &mut Stating, _: &Value, args: &mut Args) -> Returns {
    if stating.logic.site != Site::Cell {
        return Err("puzzle:connected is for cells; for edges, use puzzle:joined or puzzle:loop".into());
    }
    let scope: IndexSet<usize> = scope(stating, args)?.into_iter().collect();
    let cells: IndexSet<Cell> = scope.iter().map(|&unknown| stating.places[unknown]).collect();
    let onward = |(at, &(row, col)): (usize, &Cell)| [(at, (row + 1, col)), (at, (row, col + 1))];
    let links =
        cells.iter().enumerate().flat_map(onward).filter_map(|(at, next)| Some((at, cells.get_index_of(&next)?)));
    let test = Test::Connected { of: values(stating, args)?, nodes: cells.len(), links: links.collect() };
    add(stating, args, test, scope.into_iter().collect(), Amount::None)
}

fn joined(stating: &mut Stating, _: &Value, args: &mut Args) -> Returns {
    let (given, of): (Vec<Vec<Value>>, _) = (args.next("links")?, values(stating, args)?);
    let (mut places, mut ends, mut links) = (Vec::new(), IndexSet::new(), Vec::new());
    for (at, link) in given.iter().enumerate() {
        let wrong = |fault: ValueError| fault.after(format!("puzzle:joined: link {} has a part that", at + 1));
        let [place, from, to] = &link[..] else { return Err("puzzle:joined: a link is { place, from, to }".into()) };
        places.push(read_place(place, stating.logic.site, stating.board).map_err(wrong)?);
        for end in [from, to] {
            links.push((
                at,
                given.len() + ends.insert_full(read_place(end, Site::Cell, stating.board).map_err(wrong)?).0,
            ));
        }
    }
    let scope = stating.scope(&places)?;
    if scope.len() < places.len() {
        return Err("puzzle:joined: a link's place is not the player's to decide".into());
    }
    let test = Test::Connected { of, nodes: given.len() + ends.len(), links };
    let label = Label { nodes: ends.into_iter().collect(), ..label(stating, args, &[])?.0 };
    done(args, stating.add(test, scope, Amount::None, label))
}

/// With a rule for each corner, where the loop has two edges or none.
fn one_loop(stating: &mut Stating, _: &Value, args: &mut Args) -> Returns {
    if stating.logic.site != Site::Edge {
        return Err("puzzle:loop is for a puzzle in which the player decides each edge".into());
    }
    let (scope, of) = (scope(stating, args)?, values(stating, args)?);
    let (label, options) = label(stating, args, &["corner"])?;
    let mut corners: indexmap::IndexMap<Cell, Vec<usize>> = indexmap::IndexMap::new();
    let mut ends_of = |&unknown: &usize| {
        let (row, col) = stating.places[unknown];
        let [a, b] = [-1, 1].map(|way| if row % 2 == 0 { (row + way, col) } else { (row, col + way) }).map(|end| {
            let entry = corners.entry(end);
            let at = entry.index() as u32;
            entry.or_default().push(unknown);
            at
        });
        (a, b)
    };
    let ends = scope.iter().map(&mut ends_of).collect();
    let text = options.get("corner")?.unwrap_or_else(|| label.text.clone());
    for (corner, edges) in corners {
        let label = Label { text: text.clone(), at: Some(Site::on_lattice(corner)), nodes: Vec::new() };
        done(args, stating.add(Test::Count(of), edges, Amount::Within(vec![(0, 0), (2, 2)]), label))?;
    }
    done(args, stating.add(Test::Loop(of, ends), scope, Amount::None, label))
}

//! Carries out what a run asks of the world.

use super::route::Route;
use super::services::Demand;
use super::shell::Shell;
use crate::content::disk::display_path;
use crate::play::{Effect, Play, Wish};
use crate::session::Session;

pub fn carry_out(effects: Vec<Effect>, play: &mut Play, shell: &mut Shell) -> Option<Route> {
    let mut route = None;
    for effect in effects {
        let game = play.session().spec().game.clone();
        let services = &shell.services;
        match effect {
            Effect::Sound(sound) => services.speaker.play(&game, sound),
            Effect::Notice(phrase, part) => shell.notices.notify(phrase, &[&part]),
            Effect::Warning(warning) => shell.notices.warn(warning),
            Effect::Fault(problem) => shell.notices.note_fault(&problem),
            Effect::Save(run) => services.keeper.later(|store| store.save_run(*run)),
            Effect::Forget { seed, is_won } => {
                let spec = play.session().spec().clone();
                services.keeper.later(move |store| store.forget_run(&spec, seed, is_won));
            }
            Effect::Copy(text) => {
                shell.demands.push(Demand::Copy(text));
                shell.notices.notify("Copied", &[]);
            }
            Effect::Finish(finish) => match services.keeper.store().record(&finish, services.clock.date()) {
                Ok(place) => play.placed(place),
                Err(error) => shell.notices.complain(error),
            },
            Effect::FetchProfile => {
                let effects = play.take_profile(services.keeper.settled().profile(&game));
                carry_out(effects, play, shell);
            }
            Effect::KeepProfile(change) => services.keeper.later(move |store| store.change_profile(&change)),
            Effect::Wish(wish) => route = grant(wish, play, shell).or(route),
        }
    }
    route
}

fn grant(wish: Wish, play: &Play, shell: &mut Shell) -> Option<Route> {
    match wish {
        Wish::Help => return Some(Route::Help(play.session().spec().game.clone(), play.session().manifest().clone())),
        Wish::MapPainter if !play.course().is_trial() => return Some(Route::MapPainter(play.session().spec().clone())),
        Wish::MapPainter | Wish::Leave => return Some(Route::Back),
        Wish::Watch => match play.session().as_it_began() {
            Ok(start) => return Some(Route::Replay(Box::new(start), play.session().journal().commands().to_vec())),
            Err(problem) => shell.notices.complain(problem),
        },
        Wish::Paste => shell.demands.push(Demand::Paste),
        Wish::Mute => shell.toggle_mute(),
        Wish::CopyLink => {
            shell.demands.push(Demand::CopyLink(play.session().spec().clone().seed(play.session().seed())));
            shell.notices.notify("Link copied", &[]);
        }
        Wish::SaveTest => save_test(play.session(), shell),
        Wish::ReplayOnSave => {
            let is_on = !shell.settings.replay_on_save;
            shell.settings.replay_on_save = is_on;
            shell.notices.notify(if is_on { "Replay on save is on" } else { "Replay on save is off" }, &[]);
        }
    }
    None
}

fn save_test(session: &Session, shell: &mut Shell) {
    let store = shell.services.keeper.store();
    let folder = shell.services.library.project_folder().join("tests/plays").join(&session.spec().game);
    let path = store.free_name(|number| folder.join(format!("recorded-{number}.play")));
    match store.create(&path, session.play_test()) {
        Ok(()) => shell.notices.notify("Saved {}", &[&display_path(&path)]),
        Err(error) => shell.notices.complain(format!("{}: {}", display_path(&path), error.cause)),
    }
}

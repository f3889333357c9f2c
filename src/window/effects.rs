//! Carries out what a run asks of the world.

use super::recording;
use super::route::Route;
use super::services::{PlatformRequest, Services};
use super::shell::Shell;
use crate::model::problem::Problem;
use crate::model::run::record::{Finish, SavedRun};
use crate::play::{Effect, LaunchOptions, Play, ShellRequest};
use crate::store::StoreError;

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
            Effect::Save(run) => services.writes.later(move |store| store.saves().save(&run)),
            Effect::UpdateSave(run) => services.writes.later(move |store| store.saves().update(&run)),
            Effect::Copy(text) => {
                shell.platform_requests.push(PlatformRequest::Copy(text));
                shell.notices.notify("Copied", &[]);
            }
            Effect::Finish { finish, run, is_won } => match record(finish.as_deref(), &run, services) {
                Ok(place) => {
                    play.placed(place);
                    services.writes.later(move |store| store.saves().forget(&run, is_won));
                }
                Err(error) => shell.notices.complain(error.for_player()),
            },
            Effect::FetchProfile => {
                let effects = play.take_profile(services.writes.settled().profile(&game));
                carry_out(effects, play, shell);
            }
            Effect::KeepProfile(change) => services.writes.later(move |store| store.change_profile(&change)),
            Effect::ShellRequest(request) => route = grant(request, play, shell).or(route),
        }
    }
    route
}

fn grant(request: ShellRequest, play: &Play, shell: &mut Shell) -> Option<Route> {
    match request {
        ShellRequest::Help => {
            return Some(Route::Help(play.session().spec().game.clone(), play.session().manifest().clone()));
        }
        ShellRequest::MapPainter if !play.controller().is_trial() => {
            return Some(Route::MapPainter(play.session().spec().clone()));
        }
        ShellRequest::MapPainter | ShellRequest::Leave => return Some(Route::Back),
        ShellRequest::Watch => match play.session().as_it_began() {
            Ok(start) => return Some(Route::Replay(Box::new(start), play.session().journal().commands().to_vec())),
            Err(problem) => shell.notices.complain(problem),
        },
        ShellRequest::Paste => shell.platform_requests.push(PlatformRequest::Paste),
        ShellRequest::Mute => shell.toggle_mute(),
        ShellRequest::CopyLink => {
            shell.platform_requests.push(PlatformRequest::CopyLink(LaunchOptions::of_run(play.session())));
        }
        ShellRequest::CopyRunLink => match play.session().played_again() {
            Ok(again) if again.state() != play.session().state() => shell.notices.complain(Problem::new(
                "The rules changed during this run, so a link would show another board. Press F8 to replay it first",
            )),
            Ok(again) => shell.platform_requests.push(PlatformRequest::CopyRunLink(again.play_file())),
            Err(problem) => shell.notices.complain(problem),
        },
        ShellRequest::SaveTest => match recording::save_test(play.session(), shell.services.writes.store()) {
            Ok((path, true)) => shell.notices.notify("Saved {}", &[&path]),
            Ok((path, false)) => shell.notices.notify("Saved {}, as the moves go under the new scripts", &[&path]),
            Err(problem) => shell.notices.complain(problem),
        },
        ShellRequest::ReplayOnSave => {
            let is_on = !shell.settings.replay_on_save;
            shell.settings.replay_on_save = is_on;
            shell.notices.notify(if is_on { "Replay on save is on" } else { "Replay on save is off" }, &[]);
        }
    }
    None
}

/// Where storage is full, the run's own save makes room for its result. It is put back if that is not enough.
fn record(finish: Option<&Finish>, run: &SavedRun, services: &Services) -> Result<Option<usize>, StoreError> {
    let (Some(finish), when) = (finish, services.clock.date()) else { return Ok(None) };
    match services.writes.store().scores().record(finish, when) {
        Err(error) if error.is_full() => {
            let store = services.writes.settled();
            let kept = store.saves().latest(&finish.game).filter(|kept| kept.header.id == finish.run);
            let Some(save) = kept.and_then(|kept| store.saves().load(&finish.game, &kept).ok()?) else {
                return Err(error);
            };
            store.saves().forget(run, false)?;
            store.scores().record(finish, when).inspect_err(|_| _ = store.saves().save(&save))
        }
        other => other,
    }
}

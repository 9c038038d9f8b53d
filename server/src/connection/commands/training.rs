//! The commands `advice`, `train` and `count`, and warnings.

use std::ops::RangeInclusive;
use std::sync::Arc;

use cardroom_games::{Marked, Observation};
use cardroom_protocol::{Code, Command, CountCheck, Frame, Refusal, Standard, Topic, Training};

use crate::connection::session::Session;
use crate::connection::trainer::Trainer;
use crate::connection::user::User;
use crate::connection::{Failure, Outcome};

use crate::table::ViewerRequest;

const UTC_OFFSETS: RangeInclusive<i16> = -12 * 60..=14 * 60;

pub(super) struct Changes {
    pub standard: Option<Standard>,
    pub test: Option<bool>,
    pub odds: Option<bool>,
    pub warn: Option<bool>,
    pub utc_offset_minutes: Option<i16>,
}

/// Most connections never have one.
pub(super) fn trainer<'a>(user: &User, session: &'a mut Session) -> &'a mut Trainer {
    session.trainer.get_or_insert_with(|| {
        let (payer, outbox) = (user.limiter.of_address.clone(), session.handle.outbox.clone());
        Box::new(Trainer::new(user.services.training.clone(), payer, outbox, session.socket.is_text()))
    })
}

fn settings(session: &Session) -> Training {
    session.trainer.as_ref().map(|trainer| trainer.settings).unwrap_or_default()
}

fn is_on(settings: Training) -> bool {
    settings.odds || settings.standard != Standard::Off
}

/// Whether updates should come with an observation.
pub(super) fn observes(session: &Session) -> bool {
    session.socket.is_text() || is_on(settings(session))
}

pub(super) fn wants_warnings(session: &Session) -> bool {
    settings(session).warn && !settings(session).test
}

pub(super) fn refuse_in_test(session: &Session) -> Result<(), Refusal> {
    let why = "A test has no advice or autopilot. Act to get the answer, type your count to check it (count 3), or end it: test off";
    if settings(session).test { Err(Refusal::not_allowed(why)) } else { Ok(()) }
}

async fn observe(session: &mut Session) -> Outcome<Observation> {
    let follow = observes(session);
    session.ask(|returns| ViewerRequest::Observe { follow, returns }).await
}

pub(super) async fn advise(user: &User, session: &mut Session, topic: Topic) -> Outcome<Frame> {
    let now = observe(session).await?;
    Ok(Frame::Advice(Box::new(user.compute(session.answer_by(), move || now.advise(topic)).await?)))
}

/// Refuses a mistake, unless it is the very one that was last warned of.
pub(super) async fn warn_of(user: &User, session: &mut Session, command: &Command) -> Outcome<()> {
    let now = match observe(session).await {
        Err(Failure::Refused(refusal)) if refusal.code == Code::NotAllowed => return Ok(()),
        observed => observed?,
    };
    let (attempt, answer_by) =
        (Some((now.table, session.you().prompt, command.clone())), session.answer_by());
    let Some(trainer) = session.trainer.as_mut().filter(|trainer| trainer.warned_of != attempt) else {
        return Ok(());
    };
    let standard =
        if trainer.settings.standard == Standard::Basic { Standard::Basic } else { Standard::Exact };
    let command = command.clone();
    // A warning is a courtesy, and its limit must not cost a player their turn.
    let marked = match user.compute(answer_by, move || now.mark(&command, standard)).await {
        Err(refusal) if refusal.code == Code::RateLimited => None,
        marked => marked?,
    };
    let Some(Marked { grade, .. }) = marked.filter(|marked| !marked.grade.correct) else { return Ok(()) };
    trainer.warned_of = attempt;
    Err(Refusal::new(Code::Warning, grade.reason).into())
}

pub(super) async fn train(
    user: &User,
    session: &mut Session,
    Changes { standard, test, odds, warn, utc_offset_minutes }: Changes,
) -> Outcome<Frame> {
    if utc_offset_minutes.is_some_and(|minutes| !UTC_OFFSETS.contains(&minutes)) {
        return Err(Refusal::bad_value("utc_offset_minutes is from -720 to 840.").into());
    }
    let old = settings(session);
    let new = Training {
        standard: match standard.unwrap_or(old.standard) {
            Standard::Off if test == Some(true) => Standard::Basic,
            standard => standard,
        },
        test: test.unwrap_or(old.test && standard != Some(Standard::Off)),
        odds: odds.unwrap_or(old.odds),
        warn: warn.unwrap_or(old.warn),
        utc_offset_minutes: utc_offset_minutes.unwrap_or(old.utc_offset_minutes),
    };
    let asks_for_more =
        [odds, test, warn].contains(&Some(true)) || standard.is_some_and(|new| new != Standard::Off);
    let mut now = None;
    if session.table().is_some() && (is_on(new) || new.warn) {
        match session.ask(|returns| ViewerRequest::Observe { follow: true, returns }).await {
            Err(Failure::Refused(refusal)) if refusal.code == Code::NotAllowed && !asks_for_more => {}
            observed => now = Some(Arc::new(observed?)),
        }
    }
    // An autopilot's reasons would give away the count and the answers.
    if new.test && now.as_ref().is_some_and(|now| now.autopilot) {
        let command = Box::new(Command::Autopilot { style: None, until: None, paced: false });
        let stop = |returns| ViewerRequest::Move { prompt: None, command, renews_visit: false, returns };
        let update = session.ask(stop).await?;
        session.show(update, None).await?;
    }
    trainer(user, session).configure(new, standard.is_some() || test == Some(true), now.as_ref());
    Ok(Frame::Training(new))
}

pub(super) async fn check_count(user: &User, session: &mut Session, said: i32) -> Outcome<Frame> {
    let now = observe(session).await?;
    let count = now.count().ok_or_else(|| Refusal::not_allowed("This game has nothing to count."))?;
    let correct = said == count.running;
    if let Some((trainer, player)) = session.trainer.as_mut().zip(user.player()) {
        trainer.answer_quiz(player, &now, correct).await;
    }
    Ok(Frame::Count(CountCheck { said, correct, running_count: count.running, true_count: count.per_deck }))
}

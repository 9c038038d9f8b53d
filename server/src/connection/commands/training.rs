//! The commands `advice`, `train`, `count` and `countdown`, and warnings.

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use cardroom_games::{Marked, Observation};
use cardroom_protocol::{
    Code, Command, CountSystem, Counting, Frame, IndexSet, Ramp, Refusal, Standard, Topic, Training,
};

use super::hello::identify;
use crate::compute::Queue;
use crate::connection::session::Session;
use crate::connection::trainer::{DealtDeck, Said, Trainer};
use crate::connection::user::User;
use crate::connection::{Failure, Outcome};

use crate::table::{ViewerRequest, tested_elsewhere};

const UTC_OFFSETS: RangeInclusive<i16> = -12 * 60..=14 * 60;

pub(super) struct Changes {
    pub standard: Option<Standard>,
    pub test: Option<bool>,
    pub odds: Option<bool>,
    pub warn: Option<bool>,
    pub utc_offset_minutes: Option<i16>,
    pub system: Option<CountSystem>,
    pub indices: Option<IndexSet>,
    pub ramp: Option<Ramp>,
}

/// Most connections never have one.
pub(super) fn trainer<'a>(user: &User, session: &'a mut Session) -> &'a mut Trainer {
    session.trainer.get_or_insert_with(|| {
        let (payer, outbox) = (user.limiter.of_address.clone(), session.handle.outbox.clone());
        Box::new(Trainer::new(user.services.training.clone(), payer, outbox, session.socket.is_text()))
    })
}

pub(super) fn settings(session: &Session) -> &Training {
    static UNTRAINED: LazyLock<Training> = LazyLock::new(Training::default);
    session.trainer.as_ref().map_or_else(|| &*UNTRAINED, |trainer| &trainer.settings)
}

fn is_on(settings: &Training) -> bool {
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

/// For advice, which a test on any of the player's connections withholds.
async fn observe(session: &mut Session) -> Outcome<Observation> {
    let follow = observes(session);
    let now = session.ask(|returns| ViewerRequest::Observe { follow, is_tested: false, returns }).await?;
    if now.test.is_some() { Err(tested_elsewhere().into()) } else { Ok(now.for_trainee(settings(session))) }
}

pub(super) async fn advise(user: &User, session: &mut Session, topic: Topic) -> Outcome<Frame> {
    let now = observe(session).await?;
    let queue = if topic == Topic::Shoe { Queue::LongAdvice } else { Queue::Advice };
    Ok(Frame::Advice(Box::new(user.compute_in(queue, session.answer_by(), move || now.advise(topic)).await?)))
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
    if now.drill.is_some() && command.is_bet() {
        return Ok(());
    }
    let standard =
        if trainer.settings.standard == Standard::Off { Standard::Exact } else { trainer.settings.standard };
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
    Changes { standard, test, odds, warn, utc_offset_minutes, system, indices, ramp }: Changes,
) -> Outcome<Frame> {
    if utc_offset_minutes.is_some_and(|minutes| !UTC_OFFSETS.contains(&minutes)) {
        return Err(Refusal::bad_value("utc_offset_minutes is from -720 to 840.").into());
    }
    let old = settings(session).clone();

    let new = Training {
        standard: match standard.unwrap_or(old.standard) {
            Standard::Off if test == Some(true) => Standard::Basic,
            standard => standard,
        },
        test: test.unwrap_or(old.test && standard != Some(Standard::Off)),
        odds: odds.unwrap_or(old.odds),
        warn: warn.unwrap_or(old.warn),
        utc_offset_minutes: utc_offset_minutes.unwrap_or(old.utc_offset_minutes),
        counting: Counting {
            system: system.unwrap_or(old.counting.system),
            indices: indices.unwrap_or(old.counting.indices),
            ramp: ramp.or(old.counting.ramp.filter(|_| system.is_none())),
        },
    };
    let asks_for_more =
        [odds, test, warn].contains(&Some(true)) || standard.is_some_and(|new| new != Standard::Off);
    let mut now = None;
    if session.table().is_some() && (is_on(&new) || new.warn || old.test || test.is_some()) {
        match session
            .ask(|returns| ViewerRequest::Observe { follow: true, is_tested: new.test, returns })
            .await
        {
            Err(Failure::Refused(refusal)) if refusal.code == Code::NotAllowed && !asks_for_more => {}
            observed => now = Some(Arc::new(observed?)),
        }
    }

    trainer(user, session).configure(new.clone(), standard.is_some() || test == Some(true), now.as_ref());
    Ok(Frame::Training(new))
}

pub(super) async fn check_count(
    user: &User,
    session: &mut Session,
    running_count: Option<i32>,
    true_count: Option<i32>,
) -> Outcome<Frame> {
    let said = match (running_count, true_count) {
        (Some(said), None) => Said::RunningCount(said),
        (None, Some(said)) => Said::TrueCount(said),
        _ => {
            return Err(
                Refusal::bad_message("count needs the field running_count, or else true_count.").into()
            );
        }
    };
    let is_answer = trainer(user, session).is_quiz_answered_by(said)?;
    let now = session.ask(ViewerRequest::CheckCount).await?;
    let player = user.player().expect("whoever is at a table is a player");
    let check = trainer(user, session).check_count(player, now, said, is_answer).await;
    Ok(Frame::Count(check.ok_or_else(|| Refusal::not_allowed("This game has nothing to count."))?))
}

pub(super) async fn count_down(user: &mut User, session: &mut Session, said: Option<i32>) -> Outcome<Frame> {
    let player = identify(user, &mut session.socket).await?.player;
    let trainer = trainer(user, session);
    let Some(said) = said else {
        let (deck, countdown) = DealtDeck::deal(trainer.settings.counting.system, &user.services.random);
        trainer.countdown = Some(deck);
        return Ok(Frame::Countdown(countdown));
    };
    let deck = trainer.countdown.take();
    let result = deck
        .ok_or_else(|| Refusal::not_allowed("No deck is being counted. To deal one: countdown"))?
        .check(said);
    user.services.training.add_countdown(player, result.seconds, result.correct).await;
    Ok(Frame::CountdownResult(result))
}

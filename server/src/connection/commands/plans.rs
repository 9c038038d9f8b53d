//! The commands for betting plans: working one out, saving it, and practising it.

use cardroom_games::planning::{PlanTerms, Survey};
use cardroom_protocol::{
    BettingPlan, Command, Drill, Frame, PlanRequest, Refusal, Standard, TableName, Training,
};
use serde_json::{Value, json};

use super::hello::identify;
use super::{joining, training};
use crate::compute::Queue;
use crate::config::Limited;
use crate::connection::Outcome;
use crate::connection::session::Session;
use crate::connection::trainer::Unfinished;
use crate::connection::user::User;
use crate::outbox::EncodedUpdate;
use crate::services::NewTable;
use crate::table::ViewerRequest;

const MOST_BOTS: u8 = 6;

fn terms(request: &PlanRequest) -> Result<PlanTerms, Refusal> {
    PlanTerms::new(&cardroom_games::preset(request.preset())?, request)
}

/// Answers from as much as has been simulated, or else from a first slice.
pub(super) async fn plan(user: &User, session: &mut Session, request: PlanRequest) -> Outcome<Frame> {
    let terms = terms(&request)?;
    if terms.blocks() > PlanTerms::USUAL_BLOCKS {
        let why = "A server simulates no more rounds than usual. For more, run cardroom plan --rounds on your own machine.";
        return Err(Refusal::bad_value(why).into());
    }
    let survey = user.services.surveys.of(&terms);
    let queue = if survey.latest().blocks() == 0 { Queue::LongAdvice } else { Queue::Advice };
    let price = move || {
        let so_far = Some(survey.latest())
            .filter(|it| it.blocks() > 0)
            .unwrap_or_else(|| survey.extend(&terms, Survey::BATCHES));
        (BettingPlan { chart: Some(terms.chart()), ..terms.price(&so_far) }, Unfinished { terms, survey })
    };
    let (plan, work) = user.compute_in(queue, session.answer_by(), price).await?;
    training::trainer(user, session).follow_plan(
        request,
        plan.ramp.clone(),
        (plan.progress < 1.0).then_some(work),
    );
    Ok(Frame::Plan(Box::new(plan)))
}

pub(super) async fn open(user: &User, session: &mut Session, name: &str) -> Outcome<Frame> {
    plan(user, session, user.services.plans.find(user.player(), name).await?.request).await
}

pub(super) async fn list(user: &User) -> Outcome<Frame> {
    Ok(Frame::Plans { plans: user.services.plans.list(user.player()).await? })
}

pub(super) async fn save(user: &mut User, session: &mut Session, name: &str) -> Outcome<Frame> {
    let (name, request) = (TableName::of("plan", name)?, latest(session)?);
    user.limiter.of_address.check(Limited::StoredKilobytes)?;
    let player = identify(user, &mut session.socket).await?.player;
    user.services.plans.save(player, name, request, &user.limiter.of_address).await?;
    list(user).await
}

pub(super) async fn delete(user: &User, name: &str) -> Outcome<Frame> {
    user.services.plans.delete(user.player(), name).await?;
    list(user).await
}

fn latest(session: &Session) -> Result<PlanRequest, Refusal> {
    let planner = session.trainer.as_ref().and_then(|trainer| trainer.planner.as_ref());
    let why = "Make a plan first, as in: plan vegas bankroll=10000";
    planner.map(|planner| planner.request()).ok_or_else(|| Refusal::not_allowed(why))
}

pub(super) async fn practise(
    user: &mut User,
    session: &mut Session,
    name: Option<String>,
    bots: u8,
    drill: Option<Drill>,
) -> Outcome<EncodedUpdate> {
    if bots > MOST_BOTS || (bots > 0 && drill.is_some()) {
        return Err(
            Refusal::bad_value(format!("bots is from 0 to {MOST_BOTS}, and a drill has none.")).into()
        );
    }
    let request = match name {
        Some(name) => user.services.plans.find(user.player(), &name).await?.request,
        None => latest(session)?,
    };
    (0..bots).try_for_each(|_| user.take(Limited::NewBots))?;
    let table = practice_table(&request, bots, drill)?;
    let settings = Training {
        standard: Standard::Count,
        counting: request.counting(),
        ..training::settings(session).clone()
    };
    // The table is told how its player trains as they enter.
    let before = std::mem::replace(&mut training::trainer(user, session).settings, settings.clone());
    if let Err(failure) = joining::create(user, session, table).await {
        training::trainer(user, session).settings = before;
        return Err(failure);
    }
    training::trainer(user, session).configure(settings.clone(), true, None);
    session.socket.send(Frame::Training(settings), None).await?;
    for _ in 0..bots {
        let command = Box::new(Command::add_bot(None));
        session
            .ask(|returns| ViewerRequest::Move { prompt: None, command, renews_visit: false, returns })
            .await?;
    }
    session.ask(ViewerRequest::Look).await
}

fn practice_table(request: &PlanRequest, bots: u8, drill: Option<Drill>) -> Result<NewTable, Refusal> {
    let (terms, mut rules) = (terms(request)?, request.rules.clone());
    let own = [
        ("bank", json!(terms.bankroll().max(terms.rules().min_bet))),
        ("seats", json!(bots + 1)),
        ("advice", json!(true)),
        ("turn_seconds", Value::Null),
        ("rounds", Value::Null),
    ];
    rules.extend(own.map(|(rule, value)| (rule.to_owned(), value)));
    Ok(NewTable { preset: request.preset().into(), rules, drill, private: true, ..NewTable::default() })
}

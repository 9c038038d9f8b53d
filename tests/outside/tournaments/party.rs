//! A club's members, who follow `you.table` and play their tournament by betting the minimum and standing.

use serde_json::{Value, json};

use crate::client::{Client, column, hundredths, list};
use crate::server::Server;
use crate::waiting::wait_until;

pub(crate) struct Party {
    pub club: String,
    /// The owner is first.
    pub members: Vec<Client>,
}

/// A stage with no pauses and no clock.
pub(crate) fn game(preset: &str, mut rules: Value) -> Value {
    (rules["pace_ms"], rules["turn_seconds"]) = (0.into(), Value::Null);
    json!({ "preset": preset, "rules": rules })
}

pub(crate) fn join_club(member: &mut Client, club: &str) -> Value {
    member.ask(&json!({ "type": "join_club", "club": club }).to_string())
}

/// Repeats a command until the server can answer it, as when its club or table is moving to another node.
fn insist(member: &mut Client, command: Value) -> Value {
    let mut answer = Value::Null;
    wait_until(&format!("{command} is answered"), || {
        answer = member.ask(&command.to_string());
        !matches!(answer["code"].as_str(), Some("unavailable" | "outcome_unknown" | "rate_limited"))
    });
    assert!(answer["type"] != "error" || answer["code"] == "stale", "{command}: {answer}");
    answer
}

pub(crate) fn look_at_club(member: &mut Client) -> Value {
    insist(member, json!({ "type": "club" }))
}

/// The member's table as it is now, if they have one.
pub(crate) fn sit(member: &mut Client) -> Option<Value> {
    let table = look_at_club(member)["you"]["table"].take();
    let is_there = member.update["table"] == table;
    let command =
        if is_there { json!({ "type": "look" }) } else { json!({ "type": "join", "table": table }) };
    (!table.is_null()).then(|| insist(member, command))
}

/// Makes one move, if the member has one.
pub(crate) fn take_turn(member: &mut Client) {
    let Some(update) = sit(member) else { return };
    let you = &update["you"];
    let own = list(&update["view"]["seats"]).iter().find(|seat| seat["seat"] == you["seat"]);
    let has_bet = own.is_some_and(|own| !own["bet"].is_null() || own["bet_hidden"] == true);
    let can = |action: &str| list(&you["actions"]).contains(&action.into());
    let mut command = match () {
        () if can("insure") => json!({ "type": "insure", "take": false }),
        () if can("stand") => json!({ "type": "stand" }),
        () if can("draw") => json!({ "type": "draw", "hold": [] }),
        () if can("deal") => json!({ "type": "deal" }),
        () if can("bet") && !has_bet => json!({ "type": "bet", "amount": you["min_bet"] }),
        () => return,
    };
    command["prompt"] = you["prompt"].clone();
    insist(member, command);
}

impl Party {
    pub(crate) fn of(server: &Server, names: &[&str]) -> Self {
        Self::found(names.iter().map(|name| server.player(name)).collect())
    }

    pub(crate) fn found(mut members: Vec<Client>) -> Self {
        let founded = members[0].must(r#"{"type":"create_club","name":"Thursdays"}"#);
        let club = founded["club"].as_str().unwrap().to_owned();
        members[1..].iter_mut().for_each(|member| assert_eq!(join_club(member, &club)["type"], "club"));
        Self { club, members }
    }

    /// Members on new sockets, in the club and at no table.
    pub(crate) fn resume(server: &Server, club: &str, tokens: &[String]) -> Self {
        let resume = |token| {
            let mut member = Client::greeted(&server.address, json!({ "type": "hello", "token": token }));
            insist(&mut member, json!({ "type": "join_club", "club": club }));
            member
        };
        Self { club: club.into(), members: tokens.iter().map(resume).collect() }
    }

    pub(crate) fn tokens(&self) -> Vec<String> {
        self.members.iter().map(|member| member.token.clone()).collect()
    }

    pub(crate) fn on(&self, server: &Server) -> Self {
        Self::resume(server, &self.club, &self.tokens())
    }

    pub(crate) fn view(&mut self) -> Value {
        look_at_club(&mut self.members[0])
    }

    /// Starts a tournament with these fields, and no breaks unless they give one. Everyone takes their seat.
    pub(crate) fn start(&mut self, mut plan: Value) {
        plan["type"] = "create_tournament".into();
        plan.as_object_mut().unwrap().entry("break_seconds").or_insert(0.into());
        self.members[0].must(&plan.to_string());
        self.start_stage();
    }

    pub(crate) fn start_stage(&mut self) {
        self.members[0].must(r#"{"type":"start_tournament"}"#);
        for member in &mut self.members {
            if look_at_club(member)["you"]["status"] == "playing" {
                wait_until("the stage has opened", || sit(member).is_some());
            }
        }
    }

    /// Returns the first `tournament` that is as wanted.
    pub(crate) fn play_until(&mut self, is_enough: impl Fn(&Value) -> bool) -> Value {
        let mut tournament = Value::Null;
        wait_until("the tournament has got that far", || {
            self.members.iter_mut().for_each(take_turn);
            tournament = self.view()["tournament"].take();
            is_enough(&tournament)
        });
        tournament
    }

    /// Until each has played this many rounds at their table. They must be alone there.
    pub(crate) fn play_rounds(&mut self, rounds: usize) {
        for member in &mut self.members {
            while list(&member.must("history")["rounds"]).len() < rounds {
                take_turn(member);
            }
        }
    }

    /// Plays to the end, and holds that every stage counted once, with the chips that its tables paid.
    pub(crate) fn finish(&mut self, server: &Server) -> Value {
        let tournament = self.play_until(|it| it["phase"] == "over");
        let results = insist(&mut self.members[0], json!({ "type": "club_results" }));
        let [entrants, stages] = ["entrants", "stages"].map(|field| tournament[field].as_f64().unwrap());
        assert_eq!(
            sum(&results["ranking"], "points"),
            stages * entrants * (entrants - 1.0) / 2.0,
            "{results}"
        );
        for row in list(&results["ranking"]) {
            let paid = |stage: &Value| {
                let totals = server.get(&format!("/t/{}/totals.csv", stage["table"].as_str().unwrap())).1;
                let own = totals.lines().find(|line| line.contains(row["player"].as_str().unwrap()));
                own.map_or(0, |line| hundredths(&line.rsplit(',').nth(6).unwrap().parse().unwrap()))
            };
            assert_eq!(list(&row["stages"]).len() as f64, stages, "{row}");
            assert_eq!(hundredths(&row["net"]), list(&row["stages"]).iter().map(paid).sum::<i64>(), "{row}");
        }
        tournament
    }

    /// The latest tournament's and the season's.
    pub(crate) fn sheets(&self, server: &Server) -> [String; 2] {
        ["tournament", "season"].map(|kind| {
            let (status, sheet) = server.get(&format!("/c/{}/{kind}.csv", self.club));
            assert_eq!(status, 200, "{sheet}");
            sheet
        })
    }
}

pub(crate) fn sum(rows: &Value, field: &str) -> f64 {
    list(&column(rows, field)).iter().map(|it| it.as_f64().unwrap()).sum()
}

/// What a member sees of the round in play, which no fault may change.
pub(crate) fn position(member: &mut Client) -> Option<Value> {
    sit(member).map(|it| json!([it["table"], it["you"]["bank"], it["view"]["round"], it["view"]["commit"]]))
}

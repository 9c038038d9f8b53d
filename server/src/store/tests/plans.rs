//! What every store promises of saved plans.

use super::*;
use crate::store::PlanRow;

pub(super) async fn plans_are_kept_by_name_up_to_a_limit_and_keep_their_player(store: &dyn Store) {
    let row =
        |name: &str, at| PlanRow { name: name.into(), saved_at: Moment(at), plan: format!("plan {at}") };
    for (name, at, is_saved) in
        [("Reno", 1, true), ("Évora'", 2, true), ("Macau", 3, false), ("Reno", 4, true)]
    {
        assert_eq!(store.save_plan(player(1), row(name, at), 2).await, Ok(is_saved), "{name}");
    }
    assert_eq!(store.plans(player(1), 9).await, Ok(vec![row("Reno", 4), row("Évora'", 2)]));
    store.delete_plan(player(2), "Reno".into()).await.unwrap();
    store.delete_plan(player(1), "Évora'".into()).await.unwrap();
    assert_eq!(
        (store.plans(player(1), 9).await, store.plans(player(2), 9).await),
        (Ok(vec![row("Reno", 4)]), Ok(vec![]))
    );
    for number in [1, 2] {
        let token_hash = [number as u8; 32];
        store
            .save_player(PlayerRow {
                id: player(number),
                name: Name::guest(),
                token_hash,
                saved_at: Moment(1),
            })
            .await
            .unwrap();
    }
    store.expire_players(player(0), Moment(50)).await.unwrap();
    assert!(store.player([1; 32]).await.unwrap().is_some() && store.player([2; 32]).await.unwrap().is_none());
}

//! Getting into a private server, and being deleted from any.

use cardroom_protocol::{Code, Frame, Refusal};
use tokio::time::timeout_at;

use crate::config::Limited;
use crate::connection::session::Session;
use crate::connection::user::User;
use crate::services::password_needed;

/// A stranger is not told whether a token is known, so a client has no reason to throw one away.
pub(super) async fn admit(
    user: &mut User,
    password: Option<&str>,
    token: Option<&str>,
) -> Result<(), Refusal> {
    let players = &user.services.players;
    match (&players.password, password, token) {
        (Some(password), Some(given), _) => {
            password.check(given, &user.limiter.of_address).inspect_err(|refusal| {
                if refusal.code == Code::BadPassword {
                    tracing::info!(address = %user.address, "a wrong password was given");
                }
            })?
        }
        _ if user.is_admitted => {}
        (_, _, Some(token)) if players.admits(token).await? => {}
        _ => return Err(password_needed()),
    }
    user.is_admitted = true;
    Ok(())
}

pub(super) async fn forget(
    user: &mut User,
    session: &mut Session,
    is_confirmed: bool,
) -> Result<Frame, Refusal> {
    let player = user
        .player()
        .ok_or_else(|| Refusal::not_allowed("You are no player yet. Resume with your token first."))?;
    if !is_confirmed {
        return Err(Refusal::not_allowed(
            "That deletes your token, banks, training record, plans and memberships for good, and takes your names out of every history. The server's older backups still hold them. To do it: forget me yes",
        ));
    }
    user.limiter.take(Limited::Erasures)?;
    // A grade that landed afterwards would begin a new record.
    session.await_training_record().await;
    let erasing = user.services.eraser.begin(player).await?;
    // It cannot be called off by now, and is finished later if it is slow or fails.
    let _ = timeout_at(session.answer_by(), erasing).await;
    Ok(Frame::Forgotten {})
}

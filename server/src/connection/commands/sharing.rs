//! `link`, whose code carries a player to another device, and `qr`, which draws a link.

use cardroom_protocol::{Frame, Link, Qr, Refusal};
use qrcode::{Color, EcLevel, QrCode};

use super::hello::identify;
use crate::config::Limited;
use crate::connection::session::Session;
use crate::connection::user::User;
use crate::connection::{Outcome, club_session};
use crate::services::PlayerDirectory;

const LONGEST_QR_BYTES: usize = 300;

pub(super) async fn link(user: &mut User, session: &mut Session) -> Outcome<Frame> {
    user.limiter.take(Limited::DeviceCodes)?;
    let player = identify(user, &mut session.socket).await?.player;
    let code = user.services.players.new_link(player).await?;
    // A browser sends no fragment to any server, so the code stays out of their logs.
    let url = format!("{}/#link={code}", session.base_url);
    Ok(Frame::Link(Link { code, seconds: PlayerDirectory::LINK_LASTS.as_secs() as u32, url }))
}

pub(super) async fn qr(user: &User, session: &mut Session, text: Option<String>) -> Result<Frame, Refusal> {
    let of_club = club_session::code(session).map(|club| club_session::url_of(session, club));
    let text =
        text.or(of_club).map_or_else(|| session.need_table().map(|table| session.url_of(table)), Ok)?;
    if text.len() > LONGEST_QR_BYTES {
        return Err(Refusal::bad_value(format!("A QR code here holds at most {LONGEST_QR_BYTES} bytes.")));
    }
    let draw = move || {
        let code =
            QrCode::with_error_correction_level(&text, EcLevel::M).expect("a short text fits a QR code");
        let row = |squares: &[Color]| squares.iter().map(|square| square.select('1', '0')).collect();
        Frame::Qr(Qr { rows: code.to_colors().chunks(code.width()).map(row).collect(), text })
    };
    user.compute(session.answer_by(), draw).await
}

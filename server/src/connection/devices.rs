//! Codes that carry a player to another device, and QR codes that carry a link.

use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{Code, Frame, Link, LinkCode, Qr, Refusal};
use qrcode::{Color, EcLevel, QrCode};
use tokio::time::sleep;

use super::identity::{Identity, hash};
use super::{Connection, Failure};
use crate::clock::{random_letters, wall_time};
use crate::config::Limited;
use crate::store::{LinkRow, Store, TokenHash};

const CODE_LASTS: Duration = Duration::from_secs(5 * 60);
const LONGEST_QR_BYTES: usize = 300;

impl Connection {
    pub(super) async fn link(&mut self) -> Result<Frame, Failure> {
        self.allowance.take(Limited::DeviceCodes)?;
        let player = self.player().await?.player;
        let code: LinkCode = random_letters(LinkCode::LENGTH).parse().expect("a code is letters and digits");
        let row = LinkRow { player, code_hash: hash(code.as_str()), until: wall_time() + CODE_LASTS };
        self.hall.store.save_link(row).await.map_err(Refusal::from)?;
        tokio::spawn(revoke_if_overdue(self.hall.store.clone(), row));
        // A browser sends no fragment to any server, so the code stays out of their logs.
        let url = format!("{}/#link={code}", self.base_url);
        Ok(Frame::Link(Link { code, seconds: CODE_LASTS.as_secs() as u32, url }))
    }

    /// The code's player, with a token of this device's own that is good once the code is redeemed.
    pub(super) async fn owner_of_code(&mut self, code: &LinkCode) -> Result<Identity, Refusal> {
        self.allowance.take(Limited::DeviceCodes)?;
        let row = self.hall.store.link_owner(hash(code.as_str()), wall_time()).await?.ok_or_else(bad_code)?;
        Ok(Identity::stored(row, Identity::new_token()))
    }

    /// Uses the code up, so it comes after everything that could refuse the `hello`.
    pub(super) async fn redeem(&mut self, code: &LinkCode, token_hash: TokenHash) -> Result<(), Refusal> {
        let is_good = self.hall.store.redeem_link(hash(code.as_str()), wall_time(), token_hash).await?;
        is_good.then_some(()).ok_or_else(bad_code)
    }

    pub(super) async fn qr(&mut self, text: Option<String>) -> Result<Frame, Refusal> {
        let text = text.map_or_else(|| self.current_table().map(|address| self.url_of(address.table)), Ok)?;
        if text.len() > LONGEST_QR_BYTES {
            return Err(Refusal::bad_value(format!(
                "A QR code here holds at most {LONGEST_QR_BYTES} bytes."
            )));
        }
        self.work_out(move || {
            let code =
                QrCode::with_error_correction_level(&text, EcLevel::M).expect("a short text fits a QR code");
            let row = |squares: &[Color]| squares.iter().map(|square| square.select('1', '0')).collect();
            Frame::Qr(Qr { rows: code.to_colors().chunks(code.width()).map(row).collect(), text })
        })
        .await
    }
}

fn bad_code() -> Refusal {
    Refusal::new(Code::BadToken, "That code is wrong, used or too old. Ask the other device for a new one.")
}

/// The store ends a code by the wall clock, so setting that back would prolong it. Redeeming it for a token that nobody
/// is told ends it on time.
async fn revoke_if_overdue(store: Arc<dyn Store>, link: LinkRow) {
    sleep(CODE_LASTS + Duration::from_secs(1)).await;
    if wall_time() < link.until
        && let Err(error) = store.redeem_link(link.code_hash, wall_time(), hash(&Identity::new_token())).await
    {
        tracing::warn!(%error, "could not end a code for another device");
    }
}

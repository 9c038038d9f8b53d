//! SCRAM that is bound to the server's certificate, which sqlx cannot do. It fails if TLS ends anywhere but at the server
//! that knows the password.

use std::io;

use anyhow::{Context, Result, bail, ensure};
use bytes::BytesMut;
use postgres_protocol::authentication::sasl::{self, SCRAM_SHA_256, SCRAM_SHA_256_PLUS, ScramSha256};
use postgres_protocol::message::frontend;
use sha2::{Digest, Sha224, Sha256, Sha384, Sha512};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use x509_cert::Certificate;
use x509_cert::der::asn1::ContextSpecific;
use x509_cert::der::oid::db::rfc5912 as oid;
use x509_cert::der::{Decode, SliceReader, TagNumber};
use x509_cert::spki::AlgorithmIdentifierOwned;

use super::settings::Settings;

/// The codes of the protocol's authentication requests.
const SASL: u32 = 10;
const SASL_CONTINUE: u32 = 11;
const SASL_FINAL: u32 = 12;
/// Of a message from a server that has yet to prove itself.
const LONGEST_MESSAGE_BYTES: u32 = 30_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ChannelBinding {
    Disable,
    Prefer,
    Require,
}

/// How far the login got.
pub(super) enum Login {
    /// The client is to be sent these bytes, and can carry on with the server from there.
    Continues(Vec<u8>),
    /// The server's error, for the client. Nothing else that it sends may be passed on.
    Refused(Vec<u8>),
}

impl ChannelBinding {
    pub(super) fn given(settings: &Settings) -> Result<Option<Self>> {
        Ok(match settings.get("channel_binding").as_deref() {
            None => None,
            Some("disable") => Some(Self::Disable),
            Some("prefer") => Some(Self::Prefer),
            Some("require") => Some(Self::Require),
            Some(_) => bail!("{} takes disable, prefer or require", settings.source("channel_binding")),
        })
    }

    /// Answers the server, which has been sent a start-up message, if it asks for SCRAM.
    pub(super) async fn log_in(
        self,
        server: &mut (impl AsyncRead + AsyncWrite + Unpin),
        certificate: &[u8],
        password: &[u8],
    ) -> Result<Login> {
        let request = Message::read(server).await?;
        if request.is_error() {
            return Ok(Login::Refused(request.0));
        }
        let Some((mechanism, binding)) = self.choose(request.authentication(SASL), certificate)? else {
            return Ok(Login::Continues(request.0));
        };
        let (mut scram, mut answer) = (ScramSha256::new(password, binding), BytesMut::new());
        frontend::sasl_initial_response(mechanism, scram.message(), &mut answer)?;
        for step in [SASL_CONTINUE, SASL_FINAL] {
            server.write_all_buf(&mut answer).await?;
            server.flush().await?;
            let reply = Message::read(server).await?;
            if reply.is_error() {
                return Ok(Login::Refused(reply.0));
            }
            let data =
                reply.authentication(step).context("the server broke off SCRAM before proving itself")?;
            if step == SASL_CONTINUE {
                scram.update(data)?;
                frontend::sasl_response(scram.message(), &mut answer)?;
            } else {
                scram.finish(data)?;
            }
        }
        Ok(Login::Continues(Vec::new()))
    }

    /// None leaves the login to sqlx.
    fn choose(
        self,
        mechanisms: Option<&[u8]>,
        certificate: &[u8],
    ) -> Result<Option<(&'static str, sasl::ChannelBinding)>> {
        let offers = |name: &str| {
            mechanisms.is_some_and(|list| list.split(|&byte| byte == 0).any(|it| it == name.as_bytes()))
        };
        Ok(match (self, offers(SCRAM_SHA_256_PLUS), end_point_hash(certificate)) {
            (Self::Prefer | Self::Require, true, Some(hash)) => {
                Some((SCRAM_SHA_256_PLUS, sasl::ChannelBinding::tls_server_end_point(hash)))
            }
            (Self::Require, true, None) => {
                bail!(
                    "channel binding is required, but the signature of the server's certificate names no hash"
                )
            }
            (Self::Require, false, _) => bail!(
                "channel binding is required, but the server does not authenticate with {SCRAM_SHA_256_PLUS}. Have it ask for a scram-sha-256 password, or do without channel_binding=require"
            ),
            // This tells a server that did offer binding that its offer was removed on the way.
            (Self::Prefer, false, _) if offers(SCRAM_SHA_256) => {
                Some((SCRAM_SHA_256, sasl::ChannelBinding::unrequested()))
            }
            _ => None,
        })
    }
}

/// A tag, a length that counts itself, and a body.
struct Message(Vec<u8>);

impl Message {
    async fn read(server: &mut (impl AsyncRead + Unpin)) -> Result<Self> {
        let (tag, length) = (server.read_u8().await?, server.read_u32().await?);
        ensure!(
            (4..=LONGEST_MESSAGE_BYTES).contains(&length),
            "the server does not speak PostgreSQL's protocol"
        );
        Ok(Self([vec![tag], read_rest(server, length).await?].concat()))
    }

    fn is_error(&self) -> bool {
        self.0[0] == b'E'
    }

    /// Its data, if it is this authentication request.
    fn authentication(&self, code: u32) -> Option<&[u8]> {
        self.0[5..].strip_prefix(&code.to_be_bytes()).filter(|_| self.0[0] == b'R')
    }
}

/// The length, which has been read and counts itself, and what follows it.
pub(super) async fn read_rest(stream: &mut (impl AsyncRead + Unpin), length: u32) -> io::Result<Vec<u8>> {
    let mut bytes = length.to_be_bytes().to_vec();
    bytes.resize(length.max(4) as usize, 0);
    stream.read_exact(&mut bytes[4..]).await?;
    Ok(bytes)
}

/// RFC 5929's tls-server-end-point: the certificate's hash by the function of its own signature, or by SHA-256 in place
/// of MD5 and SHA-1.
fn end_point_hash(certificate: &[u8]) -> Option<Vec<u8>> {
    let parsed = Certificate::from_der(certificate).ok()?;
    let signature = parsed.signature_algorithm();
    let algorithm = if signature.oid == oid::ID_RSASSA_PSS {
        let mut parameters = SliceReader::new(signature.parameters.as_ref()?.value()).ok()?;
        let hash =
            ContextSpecific::<AlgorithmIdentifierOwned>::decode_explicit(&mut parameters, TagNumber(0));
        hash.ok()?.map_or(oid::ID_SHA_1, |hash| hash.value.oid)
    } else {
        signature.oid
    };
    Some(match algorithm {
        oid::MD_5_WITH_RSA_ENCRYPTION
        | oid::SHA_1_WITH_RSA_ENCRYPTION
        | oid::ID_SHA_1
        | oid::SHA_256_WITH_RSA_ENCRYPTION
        | oid::ECDSA_WITH_SHA_256
        | oid::ID_SHA_256 => Sha256::digest(certificate).to_vec(),
        oid::SHA_224_WITH_RSA_ENCRYPTION | oid::ECDSA_WITH_SHA_224 | oid::ID_SHA_224 => {
            Sha224::digest(certificate).to_vec()
        }
        oid::SHA_384_WITH_RSA_ENCRYPTION | oid::ECDSA_WITH_SHA_384 | oid::ID_SHA_384 => {
            Sha384::digest(certificate).to_vec()
        }
        oid::SHA_512_WITH_RSA_ENCRYPTION | oid::ECDSA_WITH_SHA_512 | oid::ID_SHA_512 => {
            Sha512::digest(certificate).to_vec()
        }
        _ => return None,
    })
}

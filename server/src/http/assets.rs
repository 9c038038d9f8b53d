//! The web client's files, which are embedded in the binary.

use std::sync::LazyLock;

use axum::extract::Path;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rust_embed::Embed;
use sha2::{Digest, Sha256};

use super::preview::escaped;
use super::strip_comments::without_comments;

#[derive(Embed)]
#[folder = "../web-client"]
#[include = "*.html"]
#[include = "*.js"]
#[include = "*.css"]
#[include = "*.svg"]
#[include = "*.png"]
#[include = "*.jpg"]
#[include = "*.webmanifest"]
#[exclude = "types/*"]
struct WebClient;

/// For whatever a browser could show as a page.
const PAGE_HEADERS: [(HeaderName, &str); 2] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'self'; frame-ancestors 'none'; form-action 'self'; object-src 'none'",
    ),
    // A private table's code is in the address.
    (header::REFERRER_POLICY, "no-referrer"),
];

const HEADERS: [(HeaderName, &str); 2] = [
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // Revalidated each time, so that a reload after an upgrade gets the new page.
    (header::CACHE_CONTROL, "no-cache"),
];

/// Differs between any two servers that differ in version or in a file. The page's scripts and styles are fetched from
/// a folder of this name, so a page that was loaded before an upgrade cannot get a module from after it.
pub(crate) fn web_client_id() -> &'static str {
    static ID: LazyLock<String> = LazyLock::new(|| {
        let mut paths: Vec<_> = WebClient::iter().collect();
        paths.sort();
        let mut hash = Sha256::new_with_prefix(env!("CARGO_PKG_VERSION"));
        for (path, file) in paths.iter().filter_map(|path| Some((path, WebClient::get(path)?))) {
            hash.update(path.as_bytes());
            hash.update(file.metadata.sha256_hash());
        }
        hex::encode(&hash.finalize()[..6])
    });
    &ID
}

/// Icons and the like keep their plain addresses, which a browser may store for good.
fn with_versioned_code(html: &str) -> String {
    let folder = format!("\"assets/{}/", web_client_id());
    let is_code = |tag: &str| tag.contains(".js\"") || tag.contains(".css\"");
    html.split_inclusive('>')
        .map(|tag| if is_code(tag) { tag.replace("\"assets/", &folder) } else { tag.into() })
        .collect()
}

/// The players' one page. `base` leads from its address back to the root, wherever a proxy has put that.
/// `preview` is markup for its head.
pub(super) fn page(base: &str, preview: &str) -> Response {
    let head = format!("<base href=\"{}\">\n{preview}", escaped(base));
    as_page(html_of("index.html").replacen(r#"<base href="./">"#, &head, 1))
}

pub(super) fn operator_page() -> Response {
    as_page(html_of("admin/index.html"))
}

fn html_of(path: &str) -> String {
    with_versioned_code(&String::from_utf8_lossy(
        &WebClient::get(path).expect("the web client has that page").data,
    ))
}

/// A page may have one inline script, for what must run even if no other file can be found.
fn as_page(html: String) -> Response {
    let [(name, policy), referrer] = PAGE_HEADERS;
    let inline = html.split_once("<script>").and_then(|(_, rest)| rest.split_once("</script>"));
    let allowed = inline.map(|(script, _)| {
        format!("; script-src 'self' 'sha256-{}'", STANDARD.encode(Sha256::digest(script)))
    });
    ([(name, policy.to_owned() + &allowed.unwrap_or_default())], [referrer], HEADERS, Html(html))
        .into_response()
}

pub(super) async fn file(Path(path): Path<String>, request: HeaderMap) -> Response {
    let path = path.strip_prefix(web_client_id()).and_then(|rest| rest.strip_prefix('/')).unwrap_or(&path);
    let Some(file) = WebClient::get(path) else { return StatusCode::NOT_FOUND.into_response() };
    // Weak, since the same file goes out compressed or not.
    let tag = format!("W/\"{}\"", hex::encode(&file.metadata.sha256_hash()[..12]));
    if request.get(header::IF_NONE_MATCH).is_some_and(|known| known == &tag) {
        return (StatusCode::NOT_MODIFIED, HEADERS, [(header::ETAG, tag)]).into_response();
    }
    let kind = match file.metadata.mimetype() {
        binary @ ("image/png" | "image/jpeg") => binary.into(),
        text => format!("{text}; charset=utf-8"),
    };
    // On each of dozens of scripts and styles, they would be a tenth of a first visit.
    let for_pages = (path.ends_with(".html") || path.ends_with(".svg")).then_some(PAGE_HEADERS);
    let body = if path.ends_with(".js") || path.ends_with(".css") {
        without_comments(&String::from_utf8_lossy(&file.data)).into_bytes().into()
    } else {
        file.data
    };
    (for_pages, HEADERS, [(header::ETAG, tag), (header::CONTENT_TYPE, kind)], body).into_response()
}

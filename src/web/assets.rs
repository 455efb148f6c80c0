//! The style sheet, scripts and font: built in, replaceable from a folder, and cached by content.

use std::collections::HashMap;
use std::fs;
use std::future::ready;
use std::path::PathBuf;

use actix_files::{Files, file_extension_to_mime};
use actix_web::web::{self, Bytes, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use rust_embed::Embed;
use sha2::{Digest, Sha256};

use super::bundle::bundle;

const PREFIX: &str = "/assets/";
const BUNDLES: [&str; 3] = ["app.css", "app.js", "page.js"];

#[derive(Embed)]
#[folder = "static"]
struct BuiltIn;

pub struct Assets {
    folder: Option<PathBuf>,
    /// Each asset's address, with the hash of what it held at start-up.
    urls: HashMap<String, String>,
    bundles: HashMap<&'static str, Bytes>,
}

impl Assets {
    pub fn new(folder: Option<PathBuf>) -> Assets {
        let folder = folder.filter(|folder| {
            let exists = folder.is_dir();
            if !exists {
                tracing::warn!(folder = %folder.display(), "no such folder, so the built-in assets are used");
            }
            exists
        });
        let read = |name: &str| {
            let replaced = folder.as_ref().and_then(|it| fs::read(it.join(name)).ok());
            replaced.or_else(|| Some(BuiltIn::get(name)?.data.into_owned()))
        };
        let read_text = |name: &str| Some(String::from_utf8_lossy(&read(name)?).into_owned());
        let bundles =
            HashMap::from(BUNDLES.map(|name| (name, Bytes::from(bundle(name, &read_text)))));
        let urls = BuiltIn::iter().filter_map(|name| {
            let content = bundles
                .get(&*name)
                .cloned()
                .or_else(|| Some(read(&name)?.into()))?;
            Some((
                name.to_string(),
                format!("{PREFIX}{name}?v={}", hash(&content)),
            ))
        });
        Assets {
            urls: urls.collect(),
            bundles,
            folder,
        }
    }

    pub fn url(&self, name: &str) -> &str {
        self.urls.get(name).map_or("", String::as_str)
    }

    /// For good if the address has the right hash. Amid an upgrade it may have another server's.
    pub fn caching(&self, request: &HttpRequest) -> Option<&'static str> {
        let name = request.path().strip_prefix(PREFIX)?;
        let asked = request.uri().path_and_query()?.as_str();
        Some(if asked == self.url(name) {
            "public, max-age=31536000, immutable"
        } else {
            "no-cache"
        })
    }

    pub fn mount(&self, routes: &mut ServiceConfig) {
        for (name, content) in self.bundles.clone() {
            let serve = move || ready(asset(name, content.clone()));
            routes.service(
                web::resource(format!("{PREFIX}{name}"))
                    .get(serve.clone())
                    .head(serve),
            );
        }
        match &self.folder {
            Some(folder) => {
                routes.service(Files::new("/assets", folder).default_handler(web::to(built_in)))
            }
            None => routes.service(
                web::resource("/assets/{name:.*}")
                    .get(built_in)
                    .head(built_in),
            ),
        };
    }
}

async fn built_in(request: HttpRequest) -> HttpResponse {
    let name = request.path().strip_prefix(PREFIX).unwrap_or_default();
    let Some(file) = BuiltIn::get(name) else {
        return HttpResponse::NotFound().finish();
    };
    asset(name, Bytes::from_owner(file.data))
}

fn asset(name: &str, content: Bytes) -> HttpResponse {
    let extension = name.rsplit('.').next().unwrap_or_default();
    HttpResponse::Ok()
        .content_type(file_extension_to_mime(extension))
        .body(content)
}

fn hash(content: &[u8]) -> String {
    Sha256::digest(content)[..6]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_style_sheet_names_the_font_by_its_hash() {
        let assets = Assets::new(None);
        let sheet = &assets.bundles["app.css"];
        let url = assets.url("vendor/pieces.woff2");
        assert!(url.contains("?v="));
        assert!(
            str::from_utf8(sheet).unwrap().contains(url),
            "the style sheet must say {url}"
        );
    }
}

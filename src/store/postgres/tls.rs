//! TLS with the meanings that libpq gives to `sslmode`.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;
use x509_cert::Certificate;
use x509_cert::der::oid::db::{rfc4519::COMMON_NAME, rfc5280::ID_CE_SUBJECT_ALT_NAME};
use x509_cert::der::{Decode, Encode};

use super::url::Options;
use crate::store::error::OpenError;

#[derive(Clone)]
pub struct Tls {
    /// The ways to try each host, in order.
    pub modes: &'static [SslMode],
    pub connector: MakeRustlsConnect,
}

impl Tls {
    pub fn new(options: &Options) -> Result<Self, OpenError> {
        let get = |key| options.get(key).map(String::as_str);
        let roots = get("sslrootcert");
        let file = roots.filter(|&roots| roots != "system");
        let default = if roots == file {
            "prefer"
        } else {
            "verify-full"
        };
        let mode = get("sslmode").unwrap_or(default);
        let modes: &[_] = match mode {
            "disable" => &[SslMode::Disable],
            "allow" => &[SslMode::Disable, SslMode::Prefer],
            "prefer" => &[SslMode::Prefer, SslMode::Disable],
            _ => &[SslMode::Require],
        };
        if get("sslnegotiation") == Some("direct") && modes != [SslMode::Require] {
            let (name, why) = ("sslnegotiation", "direct needs sslmode=require".into());
            return Err(OpenError::Parameter { name, why });
        }
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but needs only a C compiler"
        )]
        let provider = Arc::new(crypto::ring::default_provider());
        let verifies = mode.starts_with("verify") || roots.is_some() && mode != "disable";
        let verifier = Verifier {
            trusted: match file {
                _ if !verifies => None,
                Some(path) => Some(certificates("sslrootcert", path)?),
                None => Some(rustls_native_certs::load_native_certs().certs),
            },
            // Anyone can get a certificate from the system's roots, so there the name must count.
            check_name: mode == "verify-full" || file.is_none(),
            algorithms: provider.signature_verification_algorithms,
        };
        let builder = ClientConfig::builder_with_provider(provider.clone())
            .with_safe_default_protocol_versions()
            .map_err(|error| unusable("sslmode", error))?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match (get("sslcert"), get("sslkey")) {
            (None, None) => builder.with_no_client_auth(),
            (None, Some(_)) => return Err(unusable("sslcert", "sslkey is set without it")),
            (Some(path), key) => {
                let key = PrivateKeyDer::from_pem_file(key.unwrap_or(path))
                    .map_err(|error| unusable("sslkey", error))?;
                let key = (provider.key_provider.load_private_key(key))
                    .map_err(|error| unusable("sslkey", error))?;
                // Left unread, since the server takes a version 1 certificate and rustls would not.
                let own = CertifiedKey::new(certificates("sslcert", path)?, key);
                builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(own)))
            }
        };
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        let connector = MakeRustlsConnect::new(config);
        Ok(Self { modes, connector })
    }
}

fn unusable(option: &'static str, cause: impl ToString) -> OpenError {
    let cause = cause.to_string();
    OpenError::TlsFile { option, cause }
}

type Certificates = Vec<CertificateDer<'static>>;

fn certificates(option: &'static str, path: &str) -> Result<Certificates, OpenError> {
    match CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(all) if all.is_empty() => Err(unusable(option, "it holds no certificate")),
        all => all.map_err(|error| unusable(option, error)),
    }
}

/// Unlike rustls's own, it takes the self-signed certificates that PostgreSQL's manual has
/// people make: their own root, with the host in the common name.
#[derive(Debug)]
struct Verifier {
    /// `None` encrypts without asking who answers.
    trusted: Option<Certificates>,
    check_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Some(trusted) = &self.trusted else {
            return Ok(ServerCertVerified::assertion());
        };
        let parsed = ParsedCertificate::try_from(certificate)?;
        let fields = decode(certificate)?;
        if trusted.contains(certificate) {
            check_dates(&fields, now)?;
        } else {
            let (mut roots, all) = (RootCertStore::empty(), self.algorithms.all);
            roots.add_parsable_certificates(trusted.iter().cloned());
            verify_server_cert_signed_by_trust_anchor(&parsed, &roots, intermediates, now, all)?;
        }
        if self.check_name && !has_only_common_name(&fields, name) {
            verify_server_name(&parsed, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        // By the bare key, since rustls cannot read a version 1 certificate.
        let key = decode(certificate)?.tbs_certificate.subject_public_key_info;
        let key = key.to_der().map_err(|_| CertificateError::BadEncoding)?;
        let algorithms = &self.algorithms;
        crypto::verify_tls13_signature_with_raw_key(message, &key.into(), signature, algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

fn decode(certificate: &CertificateDer<'_>) -> Result<Certificate, CertificateError> {
    Certificate::from_der(certificate).map_err(|_| CertificateError::BadEncoding)
}

fn check_dates(certificate: &Certificate, now: UnixTime) -> Result<(), CertificateError> {
    let validity = certificate.tbs_certificate.validity;
    if now.as_secs() < validity.not_before.to_unix_duration().as_secs() {
        Err(CertificateError::NotValidYet)
    } else if now.as_secs() > validity.not_after.to_unix_duration().as_secs() {
        Err(CertificateError::Expired)
    } else {
        Ok(())
    }
}

/// Whether the certificate lists no names, and its common name is the host's.
fn has_only_common_name(certificate: &Certificate, host: &ServerName<'_>) -> bool {
    let fields = &certificate.tbs_certificate;
    let mut extensions = fields.extensions.iter().flatten();
    let mut subject = fields.subject.0.iter().flat_map(|part| part.0.iter());
    let host = host.to_str();
    !extensions.any(|extension| extension.extn_id == ID_CE_SUBJECT_ALT_NAME)
        && subject
            .find(|part| part.oid == COMMON_NAME)
            .is_some_and(|name| name.value.value().eq_ignore_ascii_case(host.as_bytes()))
}

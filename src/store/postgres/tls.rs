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

use crate::store::OpenError;

/// `sslmode`, `sslrootcert`, `sslcert` and `sslkey`.
pub struct TlsOptions {
    pub mode: Option<String>,
    pub roots: Option<String>,
    pub certificate: Option<String>,
    pub key: Option<String>,
}

impl TlsOptions {
    pub fn connector(&self) -> Result<(SslMode, MakeRustlsConnect), OpenError> {
        let file = self.roots.as_deref().filter(|&roots| roots != "system");
        let system = self.roots.is_some() && file.is_none();
        let default = if system { "verify-full" } else { "prefer" };
        let (mode, verify, check_name) = match self.mode.as_deref().unwrap_or(default) {
            "disable" => (SslMode::Disable, false, false),
            "allow" | "prefer" => (SslMode::Prefer, false, false),
            "require" => (SslMode::Require, self.roots.is_some(), system),
            // Anyone can get a certificate from the system's roots, so there the name must count.
            "verify-ca" => (SslMode::Require, true, file.is_none()),
            "verify-full" => (SslMode::Require, true, true),
            _ => {
                let why = "sslmode must be disable, prefer, require, verify-ca or verify-full";
                return Err(OpenError::Url(why.into()));
            }
        };
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but needs only a C compiler"
        )]
        let provider = Arc::new(crypto::ring::default_provider());
        let verifier = Verifier {
            trust: verify.then(|| Trust::load(file, check_name)).transpose()?,
            algorithms: provider.signature_verification_algorithms,
        };
        let builder = ClientConfig::builder_with_provider(provider.clone())
            .with_safe_default_protocol_versions()
            .map_err(|error| unusable("sslmode", error))?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match &self.certificate {
            None => builder.with_no_client_auth(),
            Some(path) => {
                let key = PrivateKeyDer::from_pem_file(self.key.as_ref().unwrap_or(path))
                    .map_err(|error| unusable("sslkey", error))?;
                let key = (provider.key_provider.load_private_key(key))
                    .map_err(|error| unusable("sslkey", error))?;
                // Left unread, since the server takes a version 1 certificate and rustls would not.
                let own = CertifiedKey::new(certificates("sslcert", path)?, key);
                builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(own)))
            }
        };
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok((mode, MakeRustlsConnect::new(config)))
    }
}

fn unusable(option: &'static str, cause: impl ToString) -> OpenError {
    let cause = cause.to_string();
    OpenError::TlsFile { option, cause }
}

fn certificates(
    option: &'static str,
    path: &str,
) -> Result<Vec<CertificateDer<'static>>, OpenError> {
    let all: Vec<_> = CertificateDer::pem_file_iter(path)
        .and_then(Iterator::collect)
        .map_err(|error| unusable(option, error))?;
    if all.is_empty() {
        return Err(unusable(option, "it holds no certificate"));
    }
    Ok(all)
}

#[derive(Debug)]
struct Trust {
    certificates: Vec<CertificateDer<'static>>,
    roots: RootCertStore,
    check_name: bool,
}

impl Trust {
    fn load(file: Option<&str>, check_name: bool) -> Result<Self, OpenError> {
        let certificates = match file {
            Some(path) => certificates("sslrootcert", path)?,
            None => rustls_native_certs::load_native_certs().certs,
        };
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(certificates.iter().cloned());
        Ok(Self {
            certificates,
            roots,
            check_name,
        })
    }
}

/// Unlike rustls's own, it takes the self-signed certificates that PostgreSQL's manual has
/// people make: their own root, with the host in the common name.
#[derive(Debug)]
struct Verifier {
    /// `None` encrypts without asking who answers.
    trust: Option<Trust>,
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
        if let Some(trust) = &self.trust {
            let (parsed, fields) = (
                ParsedCertificate::try_from(certificate)?,
                decode(certificate)?,
            );
            if trust.certificates.contains(certificate) {
                check_dates(&fields, now)?;
            } else {
                let (roots, algorithms) = (&trust.roots, self.algorithms.all);
                verify_server_cert_signed_by_trust_anchor(
                    &parsed,
                    roots,
                    intermediates,
                    now,
                    algorithms,
                )?;
            }
            if trust.check_name && !has_only_common_name(&fields, name) {
                verify_server_name(&parsed, name)?;
            }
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
        crypto::verify_tls13_signature_with_raw_key(
            message,
            &key.into(),
            signature,
            &self.algorithms,
        )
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

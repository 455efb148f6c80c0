//! Choosing a host and a kind of connection, as libpq does.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};

use crate::store::OpenError;
use crate::store::postgres::{Connector, Postgres};
use crate::store::tests::fixtures::new_game;
use crate::store::tests::instance::Instance;

/// Connects with these environment variables, and gives the query's one value.
async fn ask(url: &str, variables: &[(&str, &str)], sql: &str) -> Result<String, String> {
    let variable = |name: &str| Some(variables.iter().find(|pair| pair.0 == name)?.1.into());
    let connect = async { Ok(Connector::new(url, variable)?.connect().await?) };
    let (db, _) = connect
        .await
        .map_err(|error: OpenError| error.to_string())?;
    Ok(db.query_one(sql, &[]).await.unwrap().get(0))
}

async fn uses_tls(url: &str, variables: &[(&str, &str)]) -> Result<bool, String> {
    let sql = "SELECT ssl::text FROM pg_stat_ssl WHERE pid = pg_backend_pid()";
    Ok(ask(url, variables, sql).await? == "true")
}

/// A port that accepts connections and stays silent.
fn listen() -> (TcpListener, u16) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

/// A self-signed certificate that names its host as PostgreSQL's manual does.
fn authority(name: &str) -> CertifiedIssuer<'static, KeyPair> {
    let mut params = CertificateParams::default();
    params.distinguished_name.push(DnType::CommonName, name);
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap()
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn each_sslmode_checks_what_it_promises() {
    let (root, own, stranger) = (authority("root"), authority("localhost"), authority("root"));
    let key = KeyPair::generate().unwrap();
    let params = CertificateParams::new(["localhost".into()]).unwrap();
    let issued = params.signed_by(&key, &root).unwrap();
    for (certificate, key, trusted) in [
        (issued.pem(), key.serialize_pem(), root.pem()),
        (own.pem(), own.key().serialize_pem(), own.pem()),
    ] {
        let only_tls = "local all all trust\nhostssl all all all scram-sha-256";
        let files = [
            ("server.crt", certificate.as_str()),
            ("server.key", &key),
            ("pg_hba.conf", only_tls),
            ("right", &trusted),
            ("wrong", &stranger.pem()),
        ];
        let postgres = Instance::start_with("ssl = on", &files);
        for (host, mode, roots, works) in [
            ("127.0.0.1", "disable", "", false),
            ("127.0.0.1", "allow", "", true),
            ("127.0.0.1", "prefer", "", true),
            ("127.0.0.1", "prefer", "wrong", false),
            ("127.0.0.1", "require", "", true),
            ("127.0.0.1", "require", "wrong", false),
            ("127.0.0.1", "verify-ca", "right", true),
            ("127.0.0.1", "verify-ca", "wrong", false),
            ("127.0.0.1", "verify-full", "right", false),
            ("localhost", "verify-full", "right", true),
            ("localhost", "verify-full", "wrong", false),
            ("localhost", "verify-full", "", false),
        ] {
            let mut url = format!(
                "{}?host={host}&hostaddr=127.0.0.1&connect_timeout=30&sslmode={mode}",
                postgres.url()
            );
            if !roots.is_empty() {
                url += &format!("&sslrootcert={}/data/{roots}", postgres.folder().display());
            }
            let error = uses_tls(&url, &[]).await.err();
            assert_eq!(error.is_none(), works, "{url}: {error:?}");
        }
        let url = format!("{}?connect_timeout=30", postgres.url());
        let bound = uses_tls(&url, &[("PGCHANNELBINDING", "require")]).await;
        assert_eq!(bound, Ok(true));
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn prefer_and_allow_try_the_other_way_and_require_does_not() {
    let (own, stranger) = (authority("localhost"), authority("root"));
    let rules = "local all all trust
        hostnossl all plain all trust
        hostssl all secure all trust
        host all qipan all trust";
    let files = [
        ("server.crt", &*own.pem()),
        ("server.key", &own.key().serialize_pem()),
        ("pg_hba.conf", rules),
        ("wrong", &stranger.pem()),
    ];
    let postgres = Instance::start_with("ssl = on", &files);
    postgres.sql("CREATE USER plain; CREATE USER secure");
    let wrong = format!("&sslrootcert={}/data/wrong", postgres.folder().display());
    for (user, mode, roots, tls) in [
        ("qipan", "prefer", "", Some(true)),
        ("qipan", "allow", "", Some(false)),
        ("plain", "prefer", "", Some(false)),
        ("plain", "allow", "", Some(false)),
        ("plain", "require", "", None),
        ("secure", "prefer", "", Some(true)),
        ("secure", "allow", "", Some(true)),
        ("secure", "disable", "", None),
        ("qipan", "prefer", &wrong, Some(false)),
        ("qipan", "require", &wrong, None),
    ] {
        let url = format!("{}?user={user}&sslmode={mode}{roots}", postgres.url());
        assert_eq!(uses_tls(&url, &[]).await.ok(), tls, "{url}");
        let mut psql = postgres.command("psql");
        let sql = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()";
        let said = psql.args(["-XAt", "-c", sql, &url]).output().unwrap();
        let theirs = said.status.success().then(|| said.stdout == b"t\n");
        assert_eq!(theirs, tls, "psql {url}");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_client_certificate_logs_in() {
    let (root, key) = (authority("root"), KeyPair::generate().unwrap());
    let mut params = CertificateParams::default();
    params.distinguished_name.push(DnType::CommonName, "qipan");
    let files = [
        ("server.crt", &*root.pem()),
        ("server.key", &root.key().serialize_pem()),
        (
            "pg_hba.conf",
            "local all all trust\nhostssl all all all cert",
        ),
        ("own.crt", &params.signed_by(&key, &root).unwrap().pem()),
        ("own.key", &key.serialize_pem()),
    ];
    let postgres = Instance::start_with("ssl = on\nssl_ca_file = 'server.crt'", &files);
    let (url, folder) = (postgres.url(), postgres.folder().display());
    assert!(uses_tls(&url, &[]).await.is_err());
    let url = format!("{url}?sslcert={folder}/data/own.crt&sslkey={folder}/data/own.key");
    assert_eq!(uses_tls(&url, &[]).await, Ok(true));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_silent_host_is_left_for_the_next() {
    let (postgres, (_silent, port)) = (Instance::start(), listen());
    let url = postgres.url().replace('@', &format!("@127.0.0.1:{port},"));
    new_game(&Postgres::open(&url).await.unwrap(), "a").await;
    assert_eq!(postgres.sql("SELECT play_key FROM games"), "play-a");
}

#[tokio::test]
async fn each_host_that_fails_is_named() {
    let silent = [listen(), listen()];
    let [a, b] = [0, 1].map(|n| format!("127.0.0.1:{}", silent[n].1));
    let url = format!("postgres://{a},{b}/games?connect_timeout=1");
    let message = uses_tls(&url, &[]).await.unwrap_err();
    let expected = format!("at {a}: it did not answer; at {b}: it did not answer.");
    assert!(message.contains(&expected), "{message}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn variables_are_obeyed() {
    let replica = Instance::start_with("default_transaction_read_only = on", &[]);
    let primary = Instance::start();
    let both = (primary.url()).replace('@', &format!("@127.0.0.1:{},", replica.port));
    let writable = [("PGTARGETSESSIONATTRS", "read-write")];
    for (variables, port) in [(&[][..], replica.port), (&writable, primary.port)] {
        let chosen = ask(&both, variables, "SHOW port").await;
        assert_eq!(chosen, Ok(port.to_string()));
    }
    let unfit = uses_tls(&replica.url(), &writable).await;
    assert!(unfit.unwrap_err().contains("target_session_attrs"));
    let unbound = uses_tls(&both, &[("PGCHANNELBINDING", "require")]).await;
    assert!(unbound.unwrap_err().contains("channel_binding"));
    let style = ask(&both, &[("PGDATESTYLE", "SQL, DMY")], "SHOW datestyle").await;
    assert_eq!(style.unwrap(), "SQL, DMY");
}

#[tokio::test]
async fn a_wrong_password_is_told_in_any_language() {
    let words = "用户 \"ann\" 认证失败";
    for text in [words.as_bytes(), &encoding_rs::GBK.encode(words).0] {
        let (listener, port) = listen();
        let fields = [b"SFATAL\0C28P01\0M", text, b"\0\0"].concat();
        let server = thread::spawn(move || {
            let (mut client, _) = listener.accept().unwrap();
            let length = (4 + fields.len() as u32).to_be_bytes();
            client
                .write_all(&[b"E", &length[..], &fields].concat())
                .unwrap();
            let _ = client.read_to_end(&mut Vec::new());
        });
        let url = format!("postgres://ann@127.0.0.1:{port}?sslmode=disable&connect_timeout=30");
        let message = uses_tls(&url, &[]).await.unwrap_err();
        assert!(message.contains("Check the user and password"), "{message}");
        server.join().unwrap();
    }
}

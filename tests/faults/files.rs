//! No file stops the server. `make fuzz` tries many more, and `make bench` times the refusals.

use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::support::*;

const MEGABYTES_MAX: u64 = 300;
/// What gives the readers their structure, and numbers at the edges of their types.
const TOKENS: [&[u8]; 30] = [
    b"\"",
    b",",
    b";",
    b"\n",
    b"\r",
    b"\0",
    b"\xFF",
    b"\xC3",
    b":",
    b"+",
    b" ",
    b"=",
    b"<",
    b"/>",
    b"&#0;",
    b"&x;",
    b"_x000D_",
    b"_x005F_x",
    b"<row>",
    b"</c>",
    b"<f>",
    b"4294967296",
    b"-1",
    b"1E308",
    b"ZZZZZZZZZZZZZZ",
    b"BEGIN:VCARD\n",
    b";ENCODING=QUOTED-PRINTABLE",
    b"Nombre,",
    b"Tel\xC3\xA9fono,",
    b" ext. ",
];
const TEXTS: [&str; 3] = [
    "Lista;;\nNombre;Paterno;Cel.;Sellos;Correo;Nombre;Tel\n\"Ana\nLuz\";Ríos;+52 55 9876 1234 ext. 1;4,0;a@example.com;Eva;5.598761235E9\n",
    "First Name,Last Name,Phone 1 - Label,Phone 1 - Value\nAna,Ríos,Mobile,55 9876 1234 ::: +1 415 555 0100\n",
    "BEGIN:VCARD\nVERSION:2.1\nN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:R=C3=ADos;Ana;;;\nitem1.TEL;CELL:5598761234\n\
     item1.X-ABLabel:Casa\nBDAY:1990-02-03\nPHOTO;BASE64:AAAA\n AAAA\nEND:VCARD\n",
];
const ROWS: &str = r#"<row r="1"><c r="A1" t="s"><v>0</v></c><c t="inlineStr"><is><t>Tel</t></is></c></row>
    <row r="3"><c r="A3" t="str"><f>A1</f><v>Ana</v></c><c r="B3"><v>5598761234</v></c><c s="1"><v>4</v></c></row>"#;

#[tokio::test]
async fn an_oversized_file_is_refused_within_the_memory_budget() {
    let server = Server::start().await;
    let shop = server.shop().await;
    for (what, file) in files::OVERSIZED {
        let answer = shop.import("dryRun=true", file()).await;
        assert_eq!(answer.status, 422, "{what}");
        assert!(
            text(&answer.body["detail"]).to_lowercase().contains("divídelo"),
            "{what}: {}",
            answer.text
        );
        assert!(server.process.peak_megabytes() < MEGABYTES_MAX, "{what}");
    }
    shop.customer().await;
}

#[tokio::test]
async fn a_mangled_file_is_read_or_refused() {
    let setting =
        |name, default: u64| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (cases, seed) = (setting("LEALTAD_FUZZ_CASES", 400), setting("LEALTAD_FUZZ_SEED", 11));
    let patience = Duration::from_secs(setting("LEALTAD_FUZZ_SECONDS", PATIENCE.as_secs()));
    let server = Server::start().await;
    let shop = server.shop().await;
    let (mut chance, mut read) = (StdRng::seed_from_u64(seed), 0);
    for case in 0..cases {
        let mut parts = files::workbook_parts(
            ROWS,
            "<si><r><t>Nom</t></r><r><t>bre</t></r></si>",
            r#"<xf/><xf numFmtId="14"/>"#,
        );
        let file = match chance.random_range(0..8) {
            kind @ 0..3 => mangle(TEXTS[kind].into(), &mut chance),
            3 => mangle(files::pack(&parts), &mut chance),
            _ => {
                let part =
                    [3, 3, 3, 4, chance.random_range(0..parts.len())][chance.random_range(0..5)];
                parts[part].1 = mangle(std::mem::take(&mut parts[part].1), &mut chance);
                files::pack(&parts)
            }
        };
        let mapping = ["", "", "", "0:name,1:phone,2:stamps,3:name,200:phone,4:lastName,4:email"]
            .choose(&mut chance)
            .unwrap();
        let started = Instant::now();
        let answer = shop.import(&format!("dryRun=true&mapping={mapping}"), file).await;
        let which = format!("case {case} of seed {seed}: {}", server.process.log());
        assert!([200, 422].contains(&answer.status) && started.elapsed() < patience, "{which}");
        read += u64::from(answer.status == 200);
    }
    eprintln!(
        "{read} of {cases} files were read, in {} MB at most.",
        server.process.peak_megabytes()
    );
    assert!(read > cases / 10 && read < cases && server.process.peak_megabytes() < MEGABYTES_MAX);
}

fn mangle(mut file: Vec<u8>, chance: &mut StdRng) -> Vec<u8> {
    for _ in 0..chance.random_range(1..=4) {
        let start = chance.random_range(0..=file.len());
        let end = (start + chance.random_range(0..16)).min(file.len());
        let replacement = match chance.random_range(0..6) {
            0 => Vec::new(),
            1 => vec![chance.random(); end - start],
            2 => file[start..end].repeat(1 << chance.random_range(1..15)),
            _ => [*TOKENS.choose(chance).unwrap(), &file[start..end]].concat(),
        };
        file.splice(start..end, replacement);
    }
    file
}

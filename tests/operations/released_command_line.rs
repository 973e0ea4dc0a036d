//! A script or a settings file that was written for the release must go on working.

use std::collections::BTreeSet;

use crate::support::*;

const RELEASED: &str = include_str!("../fixtures/released/help.txt");

/// Clap indents an option's name by at most this, and the rest of its description by more.
const NAME_INDENT_MAX: usize = 6;

#[tokio::test]
async fn every_released_command_keeps_its_flags_variables_and_defaults() {
    let sections: Vec<&str> = RELEASED.split("$ lealtad ").skip(1).collect();
    assert!(!sections.is_empty());
    let mut breaks = Vec::new();
    for section in sections {
        let (arguments, released) = section.split_once('\n').unwrap();
        let current = lealtad(&arguments.split(' ').collect::<Vec<_>>()).await;
        let found = match current.succeeded {
            true => breaks_between(released, &current.stdout),
            false => vec!["the command is gone".to_owned()],
        };
        breaks.extend(found.iter().map(|what| format!("lealtad {arguments}: {what}")));
    }
    assert!(breaks.is_empty(), "{breaks:#?}");
}

#[test]
fn each_break_of_a_command_is_caught_and_a_new_layout_is_not_one() {
    let help = "Usage: lealtad rebuild [OPTIONS] [NAME]

Options:
      --log <LEVEL>  What to log [env: LEALTAD_LOG=] [default: info]
  -q, --quiet        Say nothing
";
    for (before, after, expected) in [
        ("--quiet", "--silent", vec!["lost --quiet"]),
        ("--quiet", "--quiet <WHEN>", vec!["lost --quiet", "lost -q"]),
        ("-q,", "   ", vec!["lost -q"]),
        ("LEALTAD_LOG", "LEALTAD_LEVEL", vec!["lost --log [env: LEALTAD_LOG]"]),
        ("info", "warn", vec!["lost --log [default: info]"]),
        (" [NAME]", "", vec!["lost argument 1"]),
        ("[NAME]", "<NAME>", vec!["needs argument 1"]),
        ("[NAME]", "--log <LEVEL> [NAME]", vec!["needs --log"]),
        ("[NAME]", "[PROJECTION] [BUSINESS]", vec![]),
        ("  What to log ", "\n          How much to say\n\n          ", vec![]),
    ] {
        assert_eq!(breaks_between(help, &help.replace(before, after)), expected, "{after}");
    }
}

fn breaks_between(released: &str, current: &str) -> Vec<String> {
    let (released, current) = (Command::of(released), Command::of(current));
    let lost = released.offers.difference(&current.offers).map(|what| format!("lost {what}"));
    let needed = current.needs.difference(&released.needs).map(|what| format!("needs {what}"));
    lost.chain(needed).collect()
}

/// What a `--help` says, without its prose.
#[derive(Default)]
struct Command {
    offers: BTreeSet<String>,
    needs: BTreeSet<String>,
}

impl Command {
    fn of(help: &str) -> Self {
        let mut command = Self::default();
        command.read_usage(help.lines().find(|line| line.starts_with("Usage:")).unwrap());
        let mut flag = "";
        for line in help.lines().skip_while(|line| *line != "Options:") {
            let content = line.trim_start();
            if content.starts_with('-') && line.len() - content.len() <= NAME_INDENT_MAX {
                flag = command.read_names(content.split("  ").next().unwrap());
            }
            for kind in ["env", "default"] {
                let Some((_, rest)) = line.split_once(&format!("[{kind}: ")) else { continue };
                let value = rest.split(']').next().unwrap().trim_end_matches('=');
                command.offers.insert(format!("{flag} [{kind}: {value}]"));
            }
        }
        command
    }

    fn read_usage(&mut self, usage: &str) {
        let mut words = usage.split(' ').filter(|word| *word != "[OPTIONS]");
        let mut argument_count = 0;
        while let Some(word) = words.next() {
            if word.starts_with("--") {
                self.needs.insert(word.to_owned());
                let _its_value = words.next();
            } else if word.starts_with(['<', '[']) {
                argument_count += 1;
                let argument = format!("argument {argument_count}");
                self.needs.extend(word.starts_with('<').then(|| argument.clone()));
                self.offers.insert(argument);
            }
        }
    }

    /// Reads `-l, --log <LEVEL>`, and returns the long name.
    fn read_names<'a>(&mut self, spelling: &'a str) -> &'a str {
        let (names, value) = match spelling.split_once(" <") {
            Some((names, _)) => (names, " <VALUE>"),
            None => (spelling, ""),
        };
        self.offers.extend(names.split(", ").map(|name| format!("{name}{value}")));
        names.rsplit(", ").next().unwrap()
    }
}

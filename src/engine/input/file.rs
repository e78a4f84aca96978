//! The input file: CSV, as scripts write it and as people save it from editors and spreadsheets.

use super::{Action, Input, KeyState, number, sort};
use crate::base::diagnostic::{Problem, Warning};
use crate::engine::rules::Ruleset;

const HEADER: &str = "time_ms,action,state";
const ROW_FIX: &str = "write time, action and state, as in 571,air,press";

/// The input file for these inputs.
pub fn inputs_to_csv(inputs: &[Input]) -> String {
    let rows =
        inputs.iter().map(|input| format!("{},{},{}\n", input.time, input.action.name(), input.state.name()));
    [format!("{HEADER}\n")].into_iter().chain(rows).collect()
}

/// Reads an input file, sorted for judging, with a warning for each title row, and for a file with no input.
///
/// # Errors
/// For the first row that is wrong or ambiguous, or that has an action which `ruleset` lacks, with its line.
pub fn inputs_from_csv(text: &str, ruleset: Ruleset) -> Result<(Vec<Input>, Vec<Warning>), Problem> {
    Problem::unmarked_utf16(text.as_bytes()).map_or(Ok(()), Err)?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let delimiter = delimiter(&text);
    let mut rows = rows(&text, delimiter).peekable();

    let mut titles = Vec::new();
    while let Some(title) = rows.next_if(Row::is_title) {
        titles.push(title);
    }
    if let (Some(first), None) = (titles.first(), rows.peek()) {
        return Err(
            Problem::new("this is not an input file: no line is an input", ROW_FIX).at_line(first.line)
        );
    }
    let skipped = titles.iter().filter(|title| !title.cells[0].starts_with("sep="));
    let mut warnings: Vec<_> =
        skipped.map(|title| Warning::at_line(title.line, "skipped as a title")).collect();

    let mut columns = None;
    let mut fields = Vec::new();
    for row in rows {
        if row.cells.iter().any(|cell| cell.contains('\n')) {
            let fix = "close or remove the quote, and keep each row on one line";
            return Err(Problem::new("a quote runs on past the end of this line", fix).at_line(row.line));
        }
        match Columns::named_by(&row) {
            Some(named) => columns = Some(named),
            None => fields.push(row.fields(columns, delimiter).map_err(|problem| problem.at_line(row.line))?),
        }
    }

    let decimal_mark = fields.iter().find_map(|row| number::proven_decimal_mark(&row.time));
    let read = |row: &Fields| {
        // In a file with commas, the format's own decimal point needs no proof.
        let standard = (delimiter == b',' && row.time.contains('.')).then_some('.');
        row.input(decimal_mark.or(standard), ruleset).map_err(|problem| problem.at_line(row.line))
    };
    let mut inputs = fields.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    sort(&mut inputs);
    if inputs.is_empty() {
        warnings.push(Warning::whole_file("it holds no input, so nothing is pressed"));
    }
    Ok((inputs, warnings))
}

/// The separator that sets an action and a state apart in the first row that has both, or else one of them.
fn delimiter(text: &str) -> u8 {
    let is_quote_or_space = |c: char| matches!(c, '"' | '\'' | ' ');
    let known_words = |line: &str, delimiter: u8| {
        line.split(char::from(delimiter))
            .filter(|cell| is_known_word(cell.trim_matches(is_quote_or_space)))
            .count()
    };
    let with_words = |least: usize| {
        let mut lines = text.lines().filter(|line| !is_comment(line));
        lines.find_map(|line| {
            b",;\t| ".iter().copied().find(|&delimiter| known_words(line, delimiter) >= least)
        })
    };
    with_words(2).or_else(|| with_words(1)).unwrap_or(b',')
}

fn is_known_word(word: &str) -> bool {
    let is_heading = ["action", "state"].iter().any(|heading| word.eq_ignore_ascii_case(heading));
    action(word).is_some() || state(word).is_some() || is_heading
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start().trim_start_matches('"');
    line.starts_with('#') && !is_spreadsheet_error(line)
}

/// A failed formula also starts with `#`, and must not pass for a comment.
fn is_spreadsheet_error(cell: &str) -> bool {
    let name = cell.trim_start_matches('#').split([',', ';', '\t', '"']).next().unwrap_or_default();
    let is_shouted = name.len() > 2 && name.chars().all(|c| c.is_uppercase() || "/0!?".contains(c));
    is_shouted && (name.ends_with(['!', '?']) || name.starts_with("N/") || name == "NV")
}

fn action(cell: &str) -> Option<Action> {
    Action::ALL.into_iter().find(|action| action.name().eq_ignore_ascii_case(cell))
}

fn state(cell: &str) -> Option<KeyState> {
    [KeyState::Press, KeyState::Release].into_iter().find(|state| state.name().eq_ignore_ascii_case(cell))
}

/// A line with at least one cell that is not empty.
struct Row {
    line: u32,
    cells: Vec<String>,
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    // Comments may hold stray quotes, and the reader miscounts lines that it skips, so both go first.
    let is_content = |(_, line): &(u32, &str)| !line.trim().is_empty() && !is_comment(line);
    let (numbers, lines): (Vec<u32>, Vec<&str>) = (1..).zip(text.lines()).filter(is_content).unzip();
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    reader.from_reader(std::io::Cursor::new(lines.join("\n"))).into_records().flatten().filter_map(
        move |record| {
            let line = *numbers.get(record.position()?.line() as usize - 1)?;
            let runs_on = record.iter().any(|cell| cell.contains('\n'));
            let mut cells = Vec::new();
            for cell in &record {
                let (content, comment) = cell
                    .split_once('#')
                    .filter(|_| !is_spreadsheet_error(cell) && !runs_on)
                    .map_or((cell, false), |(content, _)| (content, true));
                let content = content
                    .trim_matches(|c: char| c != '\n' && (c.is_whitespace() || matches!(c, '"' | '\'')));
                if delimiter != b' ' || !content.is_empty() {
                    cells.push(content.to_string());
                }
                if comment && !cells.iter().all(String::is_empty) {
                    break;
                }
            }
            cells.iter().any(|cell| !cell.is_empty()).then_some(Row { line, cells })
        },
    )
}

#[derive(Clone, Copy)]
struct Columns {
    time: usize,
    action: usize,
    state: usize,
}

impl Columns {
    fn named_by(row: &Row) -> Option<Self> {
        let column = |names: &[&str]| {
            let letters = |cell: &String| cell.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
            row.cells.iter().position(|cell| names.contains(&letters(cell).as_str()))
        };
        Some(Self {
            time: column(&["timems", "time", "ms"])?,
            action: column(&["action"])?,
            state: column(&["state"])?,
        })
    }
}

struct Fields {
    line: u32,
    time: String,
    action: String,
    state: String,
}

impl Row {
    /// Only a row that is nothing like an input may be skipped.
    fn is_title(&self) -> bool {
        let words = || self.cells.iter().flat_map(|cell| cell.split([',', ';', '\t', '|', '\n']));
        let starts_with_number = words().next().is_some_and(|word| word.trim().parse::<f64>().is_ok());
        !starts_with_number && !words().any(is_known_word)
    }

    fn fields(&self, columns: Option<Columns>, delimiter: u8) -> Result<Fields, Problem> {
        let filled: Vec<&str> =
            self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
        let is_digits = |cell: &str| cell.bytes().all(|byte| byte.is_ascii_digit());
        let cell = |index: usize| self.cells.get(index).map_or("", String::as_str);
        let (time, action, state) = match (&filled[..], columns) {
            // A decimal comma, typed into a file that is itself split at commas.
            (&[whole, fraction, action, state], None | Some(Columns { time: 0, action: 1, .. }))
                if delimiter == b',' && is_digits(fraction) =>
            {
                (format!("{whole},{fraction}"), action, state)
            }
            (_, Some(columns)) => (cell(columns.time).into(), cell(columns.action), cell(columns.state)),
            (&[time, action, state], None) => (time.into(), action, state),
            (_, None) => {
                return Err(Problem::new(
                    format!("the row needs 3 values, and has {}", filled.len()),
                    ROW_FIX,
                ));
            }
        };
        Ok(Fields { line: self.line, time: number::bare(&time), action: action.into(), state: state.into() })
    }
}

impl Fields {
    fn input(&self, decimal_mark: Option<char>, ruleset: Ruleset) -> Result<Input, Problem> {
        let time = number::parse(&self.time, decimal_mark)?;
        let action = action(&self.action).ok_or_else(|| {
            Problem::new(format!("\"{}\" is not an action", self.action), "write air, ground or fever")
        })?;
        if matches!(action, Action::Power | Action::Rewind) && ruleset == Ruleset::Classic {
            let cause = format!("\"{}\" is an action of Arcade, and this play is Classic", action.name());
            return Err(Problem::new(cause, "add `--mods arcade`, or remove the row"));
        }
        let state = state(&self.state).ok_or_else(|| {
            Problem::new(format!("\"{}\" is not a state", self.state), "write press or release")
        })?;
        Ok(Input::new(time, action, state))
    }
}

//! `$name=value` substitution, bounded because a value may name variables, its own too.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use super::fields::Fault;

const LONGEST_NAME: usize = 64;
const DEEPEST_NESTING: usize = 16;
/// How much longer a line may get.
const MOST_GROWTH: usize = 16 << 10;
/// The text that substitution may go through for a whole file: this much, and so much for each of its bytes.
const BASE_BUDGET: usize = 1 << 20;
const BUDGET_PER_BYTE: usize = 32;

pub(super) struct Variables<'a> {
    values: HashMap<&'a str, &'a str>,
    name_lengths: BTreeSet<usize>,
    budget: usize,
}

impl<'a> Variables<'a> {
    pub fn for_file(text: &str) -> Self {
        let budget = BASE_BUDGET.saturating_add(text.len().saturating_mul(BUDGET_PER_BYTE));
        Self { values: HashMap::new(), name_lengths: BTreeSet::new(), budget }
    }

    pub fn define(&mut self, line: &'a str) -> Result<(), Fault> {
        let (name, value) = line
            .split_once('=')
            .map(|(name, value)| (name.trim(), value.trim_end()))
            .filter(|(name, _)| name.starts_with('$') && (2..=LONGEST_NAME).contains(&name.len()))
            .ok_or_else(|| {
                format!("a variable is written $name=value, with a name of at most {LONGEST_NAME} bytes")
            })?;
        self.name_lengths.insert(name.len());
        self.values.insert(name, value);
        Ok(())
    }

    pub fn expand<'l>(&mut self, line: &'l str) -> Result<Cow<'l, str>, Fault> {
        if self.values.is_empty() || !line.contains('$') {
            return Ok(line.into());
        }
        let mut expanded = String::new();
        self.append(line, 0, line.len() + MOST_GROWTH, &mut expanded)
            .ok_or("its variables refer to themselves or grow too long")?;
        Ok(expanded.into())
    }

    fn append(&mut self, mut text: &str, depth: usize, longest: usize, out: &mut String) -> Option<()> {
        self.budget = self.budget.checked_sub(text.len() + 1)?;
        if depth > DEEPEST_NESTING || out.len() + text.len() > longest {
            return None;
        }
        while let Some(dollar) = text.find('$') {
            out.push_str(&text[..dollar]);
            text = &text[dollar..];
            self.budget = self.budget.checked_sub(self.name_lengths.len())?;
            // Nothing marks the end of a name, so the longest one that fits is meant.
            let lookup = |&length: &usize| Some((length, *self.values.get(text.get(..length)?)?));
            if let Some((length, value)) = self.name_lengths.iter().rev().find_map(lookup) {
                self.append(value, depth + 1, longest, out)?;
                text = &text[length..];
            } else {
                out.push('$');
                text = &text[1..];
            }
        }
        out.push_str(text);
        Some(())
    }
}

//! The limits on an SVG's XML, which is parsed by recursion.

use resvg::usvg::roxmltree::{Document, ParsingOptions};
use xmlparser::{ElementEnd, EntityDefinition, Token, Tokenizer};

use super::{broken, too_costly};
use crate::base::diagnostic::Problem;

const MAX_NESTING: usize = 64;
const MAX_ATTRIBUTES: usize = 256;
const MAX_NAMESPACES: usize = 256;
const MAX_NODES: u32 = 250_000;
const MAX_ENTITIES: usize = 1000;
const MAX_ENTITY_BYTES: usize = 32 << 20;

pub(in crate::store::content) fn parse_xml(text: &str) -> Result<Document<'_>, Problem> {
    check(text)?;
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| broken(&error).at_line(error.pos().row))
}

fn check(text: &str) -> Result<(), Problem> {
    let references = text.matches('&').count();
    let (mut depth, mut attributes, mut namespaces, mut entities) = (0_usize, 0, 0, 0);
    for token in Tokenizer::from(text) {
        match token.map_err(|error| broken(error).at_line(error.pos().row))? {
            Token::ElementStart { .. } => attributes = 0,
            Token::Attribute { prefix, .. } => {
                attributes += 1;
                // Each element that declares one gets a copy of all that are in force.
                namespaces += usize::from(prefix.as_str() == "xmlns" && depth > 0);
            }
            Token::ElementEnd { end: ElementEnd::Open, .. } => depth += 1,
            Token::ElementEnd { end: ElementEnd::Close(..), .. } => depth = depth.saturating_sub(1),
            // Illustrator writes entities for namespaces and styles, which are plain text.
            Token::EntityDeclaration { definition: EntityDefinition::EntityValue(value), .. } => {
                entities += 1;
                let is_plain = !value.contains(['<', '&']);
                if !is_plain
                    || entities > MAX_ENTITIES
                    || value.len().saturating_mul(references) > MAX_ENTITY_BYTES
                {
                    return Err(too_costly("its entities hold markup, or expand to too much"));
                }
            }
            _ => {}
        }
        if depth > MAX_NESTING {
            return Err(Problem::new(format!("its groups nest over {MAX_NESTING} deep"), "ungroup some"));
        }
        if attributes > MAX_ATTRIBUTES || namespaces > MAX_NAMESPACES {
            return Err(too_costly(format!(
                "it has over {MAX_ATTRIBUTES} attributes in an element, or namespaces"
            )));
        }
    }
    Ok(())
}

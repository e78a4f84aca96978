//! What an SVG comes to once each reference is replaced by what it names. It errs on the high side.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use resvg::usvg::roxmltree::{Document, Node, NodeId};
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};
use svgtypes::{Length, PathParser, PathSegment};

use super::too_costly;
use crate::base::diagnostic::Problem;

/// Of elements within elements, and references from one to the next. Both are followed by recursion.
const MAX_DEPTH: usize = 128;
/// Costs are in bytes of attributes.
const MAX_COST: u64 = 40_000_000;
const ELEMENT_COST: u64 = 400;
const LETTER_COST: u64 = 2000;
const SELECTOR_STEP_COST: u64 = 2;
const CURVE_COST: u64 = 20;
const MAX_STYLE_BYTES: usize = 64 << 10;
/// A rule's declarations are copied for each of its selectors.
const MAX_STYLE_COPIES: usize = 2_000_000;
/// What a shape takes from the groups around it.
const INHERITED: [&str; 5] = ["fill", "stroke", "marker-start", "marker-mid", "marker-end"];
const SHAPES: [&str; 9] =
    ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text", "tspan"];

/// What has been spent on a picture, and on those that it embeds.
#[derive(Default)]
pub(super) struct Budget(AtomicU64);

impl Budget {
    fn allows(&self, cost: u64) -> bool {
        let cost = cost.min(MAX_COST + 1);
        self.0.fetch_add(cost, Ordering::Relaxed) + cost <= MAX_COST
    }

    fn spend(&self, cost: u64) -> Result<(), Problem> {
        if self.allows(cost) {
            Ok(())
        } else {
            Err(too_costly("it has too many shapes, with all that is used again"))
        }
    }
}

pub(super) fn check(document: &Document<'_>, budget: &Budget) -> Result<(), Problem> {
    let mut by_id = HashMap::<_, Vec<_>>::new();
    for node in document.descendants() {
        node.attribute("id").into_iter().for_each(|id| by_id.entry(id).or_default().push(node));
    }
    let (sheet, mut links) = (style_sheet(document)?, HashMap::<_, Links>::new());
    for node in document.descendants().filter(Node::is_element) {
        let parent = node.parent_element().and_then(|parent| links.get(&parent.id()));
        let own = Links::of(node, parent, &sheet, &by_id, budget)?;
        links.insert(node.id(), own);
    }
    Walk { links: &links, budget }.visit(document.root_element(), [&[]; INHERITED.len()], 0)
}

fn style_sheet<'a>(document: &'a Document<'_>) -> Result<StyleSheet<'a>, Problem> {
    let styles = document.descendants().filter(|node| node.tag_name().name() == "style");
    let texts: Vec<_> = styles.filter_map(|node| node.text()).collect();
    let copies = |text: &&str| text.split(',').count().saturating_mul(text.split(':').count());
    // The rules are sorted again for each element that brings some.
    let bytes: usize = texts.iter().map(|text| text.len() + 256).sum();
    if bytes > MAX_STYLE_BYTES || texts.iter().map(copies).sum::<usize>() > MAX_STYLE_COPIES {
        return Err(too_costly("its style sheets are too large"));
    }
    let mut sheet = StyleSheet::new();
    texts.iter().for_each(|text| sheet.parse_more(text));
    Ok(sheet)
}

/// What one element names, in its attributes and its styles.
#[derive(Default)]
struct Links<'a, 'input> {
    /// For each of [`INHERITED`], if the element sets it.
    inherited: [Option<Vec<Node<'a, 'input>>>; INHERITED.len()],
    /// What it uses or is based on, and its clip path, mask and filters.
    others: Vec<Node<'a, 'input>>,
    /// Of one copy of the element itself.
    cost: u64,
    /// At most so many places take a marker.
    vertices: u64,
}

impl<'a, 'input> Links<'a, 'input> {
    fn of(
        node: Node<'a, 'input>,
        parent: Option<&Self>,
        sheet: &StyleSheet<'_>,
        by_id: &HashMap<&str, Vec<Node<'a, 'input>>>,
        budget: &Budget,
    ) -> Result<Self, Problem> {
        let (mut links, spent) = (Self::default(), budget.0.load(Ordering::Relaxed));
        let rules = sheet
            .rules
            .iter()
            .filter(|rule| budget.allows(1) && rule.selector.matches(&Styled(node, budget)));
        let inline = DeclarationTokenizer::from(node.attribute("style").unwrap_or_default());
        let styles = rules.flat_map(|rule| rule.declarations.iter().copied()).chain(inline);
        // A link to click draws nothing.
        let is_drawn = |name| name != "style" && (name, node.tag_name().name()) != ("href", "a");
        let attributes = node.attributes().filter(|attribute| is_drawn(attribute.name()));
        let attributes = attributes.map(|attribute| (attribute.name(), attribute.value()));
        for (name, value) in attributes.chain(styles.map(|style| (style.name, style.value))) {
            let mut named = Vec::new();
            for id in ids_in(name, value) {
                let nodes = by_id.get(id).map_or(&[][..], Vec::as_slice);
                budget.spend(CURVE_COST * nodes.len() as u64)?;
                named.extend(nodes);
            }
            budget.spend((name.len() + value.len()) as u64)?;
            let is_set =
                |property: &&str| *property == name || name == "marker" && property.starts_with("marker");
            if !INHERITED.iter().any(is_set) {
                let of_parent =
                    parent.filter(|_| value == "inherit" && ["clip-path", "mask", "filter"].contains(&name));
                links
                    .others
                    .extend(named.iter().chain(of_parent.into_iter().flat_map(|parent| &parent.others)));
                budget.spend(links.others.len() as u64)?;
            } else if value != "inherit" {
                let slots =
                    links.inherited.iter_mut().zip(INHERITED).filter(|(_, property)| is_set(property));
                slots.for_each(|(slot, _)| slot.get_or_insert_default().extend(&named));
            }
        }
        let curves = curves(node);
        let is_text = node.ancestors().any(|node| node.tag_name().name() == "text");
        let letters =
            node.children().filter(|_| is_text).filter_map(|child| child.text()).map(str::len).sum::<usize>();
        links.vertices = curves.saturating_add(8);
        links.cost = (budget.0.load(Ordering::Relaxed) - spent + ELEMENT_COST + LETTER_COST * letters as u64)
            .saturating_add(curves.saturating_mul(CURVE_COST));
        // A selector that ran out of budget has only stopped.
        budget.spend(0).map(|()| links)
    }
}

/// The ids in `#id` for a `href`, or else in each `url(#id)`.
fn ids_in<'v>(name: &str, value: &'v str) -> Vec<&'v str> {
    let starts: Vec<_> = if name == "href" { vec![value] } else { value.split("url(").skip(1).collect() };
    let mut ids = Vec::new();
    for rest in starts.iter().filter_map(|start| {
        start.trim_start_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'').strip_prefix('#')
    }) {
        // Where an id ends depends on how it is quoted.
        let mut readings = [&[' '][..], &[' ', ')'], &['"'], &['\'']]
            .map(|ends| rest.split(ends).next().unwrap_or(rest).trim_end());
        readings.sort_unstable();
        ids.extend(readings.chunk_by(PartialEq::eq).map(|same| same[0]));
    }
    ids
}

/// How many lines and curves a shape becomes.
fn curves(node: Node<'_, '_>) -> u64 {
    // An arc is cut into more curves the larger it is, with no end.
    let of_arc =
        |radius: f64| if radius.is_nan() { f64::INFINITY } else { 4.0 + 2.0 * radius.abs().powf(1.0 / 6.0) };
    let radii = ["r", "rx", "ry"].into_iter().filter_map(|name| node.attribute(name)?.parse::<Length>().ok());
    let mut count: f64 = radii.map(|radius| of_arc(radius.number)).sum();
    count += node.attribute("points").map_or(0.0, |points| points.len() as f64 / 4.0);
    // No point is further than this from any other.
    let mut reach = 0.0;
    for segment in PathParser::from(node.attribute("d").unwrap_or_default()).map_while(Result::ok) {
        use PathSegment::*;
        reach += match segment {
            HorizontalLineTo { x: along, .. } | VerticalLineTo { y: along, .. } => along.abs(),
            MoveTo { x, y, .. } | LineTo { x, y, .. } | CurveTo { x, y, .. } | SmoothCurveTo { x, y, .. } => {
                x.hypot(y)
            }
            Quadratic { x, y, .. } | SmoothQuadratic { x, y, .. } | EllipticalArc { x, y, .. } => x.hypot(y),
            ClosePath { .. } => 0.0,
        };
        count += match segment {
            // Radii that are too short for the way are scaled up together.
            EllipticalArc { rx, ry, .. } if rx != 0.0 && ry != 0.0 => {
                of_arc(rx.abs().max(ry.abs()) * (1.0 + reach / rx.abs().min(ry.abs())))
            }
            _ => 1.0,
        };
    }
    count as u64
}

type Inherited<'w, 'a, 'input> = [&'w [Node<'a, 'input>]; INHERITED.len()];

struct Walk<'w, 'a, 'input> {
    links: &'w HashMap<NodeId, Links<'a, 'input>>,
    budget: &'w Budget,
}

impl<'w, 'a, 'input> Walk<'w, 'a, 'input> {
    fn visit(
        &self,
        node: Node<'a, 'input>,
        mut inherited: Inherited<'w, 'a, 'input>,
        depth: usize,
    ) -> Result<(), Problem> {
        if depth > MAX_DEPTH {
            return Err(too_costly(format!("its references run in a circle, or over {MAX_DEPTH} deep")));
        }
        let (links, name) = (&self.links[&node.id()], node.tag_name().name());
        self.budget.spend(links.cost)?;
        self.inherit(node, &mut inherited);
        if SHAPES.contains(&name) {
            for (targets, property) in
                inherited.iter().zip(INHERITED).filter(|(targets, _)| !targets.is_empty())
            {
                for _ in 0..if property == "marker-mid" { links.vertices } else { 1 } {
                    targets.iter().try_for_each(|&target| self.visit_in_place(target, depth + 1))?;
                }
            }
        }
        for &target in &links.others {
            if name == "use" && !["clipPath", "mask", "filter"].contains(&target.tag_name().name()) {
                self.visit(target, inherited, depth + 1)?;
            } else {
                self.visit_in_place(target, depth + 1)?;
            }
        }
        node.children().filter(Node::is_element).try_for_each(|child| self.visit(child, inherited, depth + 1))
    }

    /// Only what a `use` names inherits from it. All else inherits from where it stands.
    fn visit_in_place(&self, node: Node<'a, 'input>, depth: usize) -> Result<(), Problem> {
        let ancestors: Vec<_> = node.ancestors().filter(Node::is_element).collect();
        let mut inherited = [&[][..]; INHERITED.len()];
        ancestors.into_iter().rev().for_each(|ancestor| self.inherit(ancestor, &mut inherited));
        self.visit(node, inherited, depth)
    }

    fn inherit(&self, node: Node<'a, 'input>, inherited: &mut Inherited<'w, 'a, 'input>) {
        for (slot, own) in inherited.iter_mut().zip(&self.links[&node.id()].inherited) {
            *slot = own.as_deref().unwrap_or(slot);
        }
    }
}

/// An element as a style sheet sees it. A selector can search without end, so each step is paid for.
struct Styled<'a, 'input>(Node<'a, 'input>, &'a Budget);

impl simplecss::Element for Styled<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().filter(|_| self.1.allows(SELECTOR_STEP_COST)).map(|node| Self(node, self.1))
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0
            .prev_sibling_element()
            .filter(|_| self.1.allows(SELECTOR_STEP_COST))
            .map(|node| Self(node, self.1))
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.0
            .attribute(name)
            .is_some_and(|value| self.1.allows(1 + value.len() as u64 / 16) && operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}

use super::*;

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>"#)
}

fn fault(text: &str) -> Option<String> {
    Svg::parse(text.as_bytes())
        .map_or_else(|problem| Some(problem.cause), |svg| svg.cost(100, 100).excess().map(Into::into))
}

const SQUARE: &str = r#"<rect width="100" height="100"/>"#;

/// `link` for each number up to `count`, with that number for `N` and the next for `NEXT`.
fn chain(count: usize, link: &str) -> String {
    (0..count).map(|n| link.replace("NEXT", &(n + 1).to_string()).replace('N', &n.to_string())).collect()
}

fn filtered(region: &str, steps: &str) -> String {
    format!(r#"<filter id="f" {region}>{steps}</filter><g filter="url(#f)">{SQUARE}</g>"#)
}

#[test]
fn what_would_take_the_stack_is_refused() {
    for body in [
        chain(20_000, r#"<clipPath id="cN" clip-path="url(#cNEXT)"/>"#),
        chain(200, r#"<mask id="cN" style="mask: url( '#cNEXT' )"/>"#),
        chain(200, r##"<linearGradient id="cN" href="#cNEXT"/>"##),
        chain(200, r##"<use id="cN" href="#cNEXT"/>"##),
        chain(200, r#"<pattern id="cN" fill="url(#cNEXT)"><rect/></pattern>"#),
        format!("<style>{}</style>{}", chain(200, "#cN{mask:url(#cNEXT)}"), chain(200, r#"<mask id="cN"/>"#)),
        chain(3, r#"<mask id="cN" mask="url(#cNEXT)"/>"#).replace("#c3", "#c0"),
        r#"<g a="/>">"#.repeat(50_000),
        "<g><!-- </g> -->".repeat(50_000),
    ] {
        assert!(fault(&svg(&body)).is_some_and(|cause| cause.contains(" deep")), "{body:.200}");
    }
}

#[test]
fn what_would_take_the_memory_or_the_time_is_refused() {
    let doubling = chain(40, r##"<g id="cN"><use href="#cNEXT"/><use href="#cNEXT"/></g>"##);
    let zigzag = "0,0 9,9 ".repeat(500);
    let embedded = svg(&doubling).replace('<', "%3C").replace('"', "%22").replace('#', "%23");
    for body in [
        filtered("", r#"<feTurbulence baseFrequency="0.1" numOctaves="100000000"/>"#),
        filtered(r#"width="9000" height="9000""#, "<feFlood/>"),
        filtered(r#"width="5" height="5""#, r#"<feMorphology radius="200"/>"#),
        filtered("", &r#"<feGaussianBlur stdDeviation="2"/>"#.repeat(20_000)),
        doubling.clone(),
        format!(r#"<image width="9" height="9" href="data:image/svg+xml,{embedded}"/>"#),
        chain(
            5,
            &format!(r#"<marker id="cN"><polyline points="{zigzag}" marker-mid="url(#cNEXT)"/></marker>"#),
        ),
        format!(
            r#"<pattern id="p" width="900" height="900">{SQUARE}</pattern><g fill="url(#p)">{SQUARE}</g>"#
        ),
        r#"<path d="M0 0 L99 99" stroke="red" stroke-dasharray="0.0002"/>"#.into(),
        r#"<path d="M0 0 A1e300 1e300 0 1 1 9 9"/>"#.into(),
        r#"<circle r="1e38"/>"#.repeat(9),
        format!("<style>a {}{{fill:red}}</style>{}{}", "g ".repeat(30), "<g>".repeat(60), "</g>".repeat(60)),
        format!("<style>{}a{{{}}}</style>", "a,".repeat(9000), "b:c;".repeat(9000)),
        format!("<g {}/>", chain(9000, r#"aN="" "#)),
    ] {
        let cause = fault(&svg(&body)).unwrap_or_default();
        assert!(
            ["costly", "memory", "seconds"].iter().any(|word| cause.contains(word)),
            "{cause}: {body:.200}"
        );
    }
    let entities =
        format!(r#"<!DOCTYPE svg [<!ENTITY a "{}">]>{}"#, "a".repeat(100_000), svg(&"&a;".repeat(100_000)));
    assert!(fault(&entities).unwrap().contains("entities"));
}

#[test]
fn what_drawing_programs_write_is_drawn() {
    let embedded = svg(SQUARE).replace('<', "%3C").replace('"', "%22");
    for body in [
        filtered(
            "",
            r#"<feTurbulence baseFrequency="0.1" numOctaves="5"/><feMorphology operator="dilate" radius="3"/><feDropShadow/>"#,
        ),
        format!(
            r#"<g fill="url(#p)"><pattern id="p" width=".1" height=".1"><rect width="9" height="9" fill="red"/></pattern>{SQUARE}</g>"#
        ),
        format!(
            r#"<style>g .a {{clip-path: url(#c)}}</style><clipPath id="c">{SQUARE}</clipPath><g><g class="a">{SQUARE}</g></g>"#
        ),
        format!(r##"<g id="top"><a href="#top">{SQUARE}</a></g>"##),
        format!(r#"<image width="99" height="99" href="data:image/svg+xml,{embedded}"/>"#),
        r#"<path d="M5 5 a40 40 0 1 0 80 80" stroke="red" stroke-dasharray="2 1"/>"#.repeat(2000),
    ] {
        let text = format!(r#"<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY ns "x">]>{}"#, svg(&body));
        assert_eq!(fault(&text), None, "{body:.200}");
        let mut pixmap = Pixmap::new(20, 20).unwrap();
        Svg::parse(text.as_bytes()).unwrap().draw(&mut pixmap).unwrap();
        assert!(pixmap.pixels().iter().any(|pixel| pixel.alpha() > 0), "{body:.200}");
    }
}

/// People start from copies of them.
#[test]
fn the_bundled_pictures_are_well_within_the_limits() {
    let files = crate::store::files::find_below("assets".as_ref(), |path| {
        path.extension().is_some_and(|end| end == "svg")
    });
    assert!(files.len() > 100);
    for path in files.into_iter().map(Result::unwrap) {
        let svg = Svg::parse(&std::fs::read(&path).unwrap()).unwrap();
        let size = svg.0.size().to_int_size();
        assert_eq!(svg.cost(2 * size.width(), 2 * size.height()).excess(), None, "{}", path.display());
    }
}

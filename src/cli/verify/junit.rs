//! The JUnit XML that CI services show as a list of tests.

use std::time::Duration;

use super::case::Case;
use crate::base::escape::xml;
use crate::cli::Status;

pub(super) fn report(cases: &[Case]) -> String {
    let count = |status| cases.iter().filter(|case| case.status() == status).count();
    let (tests, failures, errors) = (cases.len(), count(Status::Failed), count(Status::BadInput));
    let time = cases.iter().map(|case| case.took).sum::<Duration>().as_secs_f64();
    let totals = format!(
        r#"name="beatlane verify" tests="{tests}" failures="{failures}" errors="{errors}" time="{time:.3}""#
    );
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <testsuites {totals}>\n  <testsuite {totals}>\n{}  </testsuite>\n</testsuites>\n",
        cases.iter().map(test_case).collect::<String>()
    )
}

fn test_case(case: &Case) -> String {
    let element = |tag: &str, message: &str, details: &str| {
        format!("<{tag} message=\"{}\">{}</{tag}>", xml(message), xml(details))
    };
    let body = match &case.findings {
        Err(problem) => element("error", &problem.cause, &problem.to_string()),
        Ok(findings) if findings.failures.is_empty() => String::new(),
        Ok(findings) => {
            let (summaries, details): (Vec<&str>, Vec<&str>) =
                findings.failures.iter().map(|failure| (&*failure.summary, &*failure.details)).unzip();
            element("failure", &summaries.join("; "), &details.join("\n"))
        }
    };
    let (name, time) = (xml(&case.path.to_string_lossy()), case.took.as_secs_f64());
    format!("    <testcase classname=\"replay\" name=\"{name}\" time=\"{time:.3}\">{body}</testcase>\n")
}

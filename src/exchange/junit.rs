//! Writes test results as JUnit XML, which CI servers show. Each test case takes one line.

use std::io::{self, Write};
use std::time::Duration;

use super::xml_writer::{self, XmlWriter, attribute};

pub(crate) struct TestSuite {
    pub name: String,
    /// The dotted name by which a CI server groups the suite's cases.
    pub class_name: String,
    pub time: Duration,
    pub cases: Vec<TestCase>,
}

pub(crate) struct TestCase {
    pub name: String,
    pub result: TestResult,
}

pub(crate) enum TestResult {
    Passed,
    Failed {
        message: String,
        details: String,
    },
    /// The test could not be run.
    Error {
        message: String,
    },
}

fn write_result(xml: &mut XmlWriter<'_>, result: &TestResult) -> io::Result<()> {
    match result {
        TestResult::Passed => {}
        TestResult::Failed { message, details } => {
            let failure = xml.create_element("failure").with_attribute(attribute("message", message));
            failure.write_text_content(xml_writer::text(details))?;
        }
        TestResult::Error { message } => {
            xml.create_element("error").with_attribute(attribute("message", message)).write_empty()?;
        }
    }
    Ok(())
}

fn write_suite(xml: &mut XmlWriter<'_>, suite: &TestSuite) -> io::Result<()> {
    let results = || suite.cases.iter().map(|case| &case.result);
    let attributes = [
        attribute("name", &suite.name),
        attribute("tests", suite.cases.len()),
        attribute("failures", results().filter(|result| matches!(result, TestResult::Failed { .. })).count()),
        attribute("errors", results().filter(|result| matches!(result, TestResult::Error { .. })).count()),
        attribute("time", format!("{:.3}", suite.time.as_secs_f64())),
    ];
    xml.create_element("testsuite").with_attributes(attributes).write_inner_content(|xml| {
        for case in &suite.cases {
            let attributes = [attribute("classname", &suite.class_name), attribute("name", &case.name)];
            xml.create_element("testcase").with_attributes(attributes).write_inner_content(|xml| {
                xml_writer::stay_on_line(xml)?;
                write_result(xml, &case.result)?;
                xml_writer::stay_on_line(xml)
            })?;
        }
        Ok(())
    })?;
    Ok(())
}

pub(crate) fn write(suites: &[TestSuite], out: &mut dyn Write) -> io::Result<()> {
    xml_writer::write_document(out, 2, |xml| {
        let root = xml.create_element("testsuites").with_attribute(attribute("name", "doline"));
        root.write_inner_content(|xml| {
            for suite in suites {
                write_suite(xml, suite)?;
            }
            Ok(())
        })?;
        Ok(())
    })
}

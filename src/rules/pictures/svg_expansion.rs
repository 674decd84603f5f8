//! Measures how large an SVG is once its references are followed, before the parser takes the memory.
//!
//! The parser copies the target of a `use`, a marker, a mask or a pattern for each place that names it, so references
//! that lead to more references multiply. This module walks the same references and counts. Where the parser would
//! choose between two values, the walk counts both, so its count may be too high but is not too low.

use std::cell::Cell;
use std::collections::HashMap;

use roxmltree::Node;

use super::error::{MAX_COORDINATE, MAX_DEPTH, MAX_ELEMENTS, MAX_ENTITIES, MAX_EXPANDED_BYTES, PictureError};

/// The limit on the work of matching style rules against elements.
const MAX_SELECTOR_STEPS: usize = 20_000_000;

pub(super) fn check(text: &str) -> Result<(), PictureError> {
    check_entities(text)?;
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..roxmltree::ParsingOptions::default() };
    let document = roxmltree::Document::parse_with_options(text, options)?;
    let styles = document.descendants().filter(|node| node.has_tag_name("style"));
    let styles: Vec<String> =
        styles.map(|style| style.children().filter_map(|part| part.text()).collect()).collect();
    let mut walk = Walk::default();
    for style in &styles {
        walk.count(1, style.len())?;
        // Each selector of a rule gets its own copy of the declarations, and all rules are sorted again.
        for rule in style.split('}') {
            walk.count(0, rule.matches(',').count().saturating_mul(rule.matches(':').count()))?;
        }
        walk.style_sheet.parse_more(style);
        walk.count(0, walk.style_sheet.rules.len())?;
    }
    for node in document.descendants() {
        if let Some(id) = node.attribute("id") {
            walk.by_id.entry(id_key(id)).or_default().push(node);
        }
    }
    walk.visit(document.root_element(), &Inherited::default())
}

/// Some drawing programs declare XML entities, which the XML parser writes out wherever they are named.
fn check_entities(text: &str) -> Result<(), PictureError> {
    /// roxmltree lets one reference lead to this many more.
    const NESTED_REFERENCES: usize = 256;
    let mut longest = 0;
    let mut copies = 1;
    for (number, (start, _)) in text.match_indices("<!ENTITY").enumerate() {
        if number == MAX_ENTITIES {
            return Err(PictureError::TooManyEntities);
        }
        let Some(open) = text[start..].find(['"', '\'']) else { break };
        let (quote, rest) = text[start + open..].split_at(1);
        let value = rest.split(quote).next().unwrap_or_default();
        longest = longest.max(value.len());
        if value.contains('&') {
            copies = NESTED_REFERENCES;
        }
    }
    if longest.saturating_mul(copies).saturating_mul(text.matches('&').count()) > MAX_EXPANDED_BYTES {
        return Err(PictureError::TooLargeOnceExpanded);
    }
    Ok(())
}

/// The start of an id, up to the first character that could end a reference to it.
fn id_key(text: &str) -> &str {
    text.split(|letter: char| letter.is_whitespace() || "#)'\"".contains(letter)).next().unwrap_or_default()
}

fn is_shape(node: Node<'_, '_>) -> bool {
    ["path", "polyline", "polygon", "line", "rect", "circle", "ellipse"].contains(&node.tag_name().name())
}

/// The number of places where a shape can have a marker, or a little more.
fn count_vertices(shape: Node<'_, '_>) -> Result<usize, PictureError> {
    /// A rounded rectangle has about this many.
    const OF_SIMPLE_SHAPE: usize = 10;
    let mut vertices = OF_SIMPLE_SHAPE + shape.attribute("points").map_or(0, |points| points.len() / 2);
    let radii = ["r", "rx", "ry"]
        .into_iter()
        .filter_map(|name| shape.attribute(name)?.parse::<svgtypes::Length>().ok());
    let mut largest = radii.map(|radius| radius.number).fold(0.0, f64::max);
    for segment in svgtypes::PathParser::from(shape.attribute("d").unwrap_or_default()).flatten() {
        vertices += 1;
        if let svgtypes::PathSegment::EllipticalArc { rx, ry, x, y, .. } = segment {
            vertices += 3;
            largest = [rx, ry, x, y].into_iter().map(f64::abs).fold(largest, f64::max);
        }
    }
    if largest > MAX_COORDINATE {
        return Err(PictureError::ArcTooLarge);
    }
    Ok(vertices)
}

/// What an element hands down to those inside it.
#[derive(Clone, Default)]
struct Inherited<'a> {
    /// The gradients and patterns that each shape may be painted with.
    paints: Vec<&'a str>,
    /// The markers that each shape may have at its ends, and those that it may have at every vertex.
    end_markers: Vec<&'a str>,
    vertex_markers: Vec<&'a str>,
    /// The masks, clip paths and filters of the element itself, which a child gets only by the value `inherit`.
    effects: Vec<&'a str>,
    /// The length of the values that are parsed again for each shape, such as a dash array.
    bytes: usize,
}

#[derive(Default)]
struct Walk<'a> {
    by_id: HashMap<&'a str, Vec<Node<'a, 'a>>>,
    style_sheet: simplecss::StyleSheet<'a>,
    /// The elements that are being visited, outermost first.
    open: Vec<Node<'a, 'a>>,
    elements: usize,
    bytes: usize,
    selector_steps: Cell<usize>,
}

impl<'a> Walk<'a> {
    fn count(&mut self, elements: usize, bytes: usize) -> Result<(), PictureError> {
        self.elements += elements;
        self.bytes = self.bytes.saturating_add(bytes);
        if self.elements > MAX_ELEMENTS || self.bytes > MAX_EXPANDED_BYTES {
            return Err(PictureError::TooLargeOnceExpanded);
        }
        Ok(())
    }

    /// The names and values of an element's attributes, and of the styles that apply to it.
    fn properties(&mut self, node: Node<'a, 'a>) -> Result<Vec<(&'a str, &'a str)>, PictureError> {
        let mut properties: Vec<_> =
            node.attributes().map(|attribute| (attribute.name(), attribute.value())).collect();
        for style in node.attributes().filter(|attribute| attribute.name() == "style") {
            properties.extend(
                simplecss::DeclarationTokenizer::from(style.value())
                    .map(|declaration| (declaration.name, declaration.value)),
            );
        }
        let element = StyledElement { node, steps: &self.selector_steps };
        for rule in &self.style_sheet.rules {
            if element.step() && rule.selector.matches(&element) {
                properties.extend(
                    rule.declarations.iter().map(|declaration| (declaration.name, declaration.value)),
                );
            }
        }
        if self.selector_steps.get() > MAX_SELECTOR_STEPS {
            return Err(PictureError::TooLargeOnceExpanded);
        }
        self.count(0, properties.iter().map(|(name, value)| name.len() + value.len()).sum())?;
        Ok(properties)
    }

    fn inherit(&mut self, node: Node<'a, 'a>, parent: &Inherited<'a>) -> Result<Inherited<'a>, PictureError> {
        let mut own = Inherited { effects: Vec::new(), ..parent.clone() };
        for (name, value) in self.properties(node)? {
            let references = match name {
                "fill" | "stroke" => &mut own.paints,
                "marker-start" | "marker-end" => &mut own.end_markers,
                "marker" | "marker-mid" => &mut own.vertex_markers,
                "mask" | "clip-path" | "filter" => &mut own.effects,
                "stroke-dasharray" => {
                    own.bytes += value.len();
                    continue;
                }
                _ => continue,
            };
            references.extend(value.split('#').skip(1).map(id_key).filter(|id| self.by_id.contains_key(id)));
            if value == "inherit" {
                own.effects.extend(&parent.effects);
            }
            self.count(0, own.effects.len())?;
        }
        self.count(0, own.paints.len() + own.end_markers.len() + own.vertex_markers.len())?;
        Ok(own)
    }

    fn visit(&mut self, node: Node<'a, 'a>, parent: &Inherited<'a>) -> Result<(), PictureError> {
        self.count(1, 0)?;
        // The parser ignores a reference that leads back to itself.
        if self.open.contains(&node) {
            return Ok(());
        }
        if self.open.len() == MAX_DEPTH {
            return Err(PictureError::TooDeep);
        }
        self.open.push(node);
        let own = self.inherit(node, parent)?;
        for id in &own.effects {
            self.visit_definition(id, &[])?;
        }
        if is_shape(node) {
            self.visit_decoration(node, &own)?;
        }
        for link in node.attributes().filter(|attribute| attribute.name() == "href") {
            let Some(id) = link.value().trim_start().strip_prefix('#').map(id_key) else { continue };
            if node.has_tag_name("use") {
                for target in self.by_id.get(id).cloned().unwrap_or_default() {
                    self.visit(target, &own)?;
                }
            } else {
                self.visit_definition(id, &[])?;
            }
        }
        for child in node.children() {
            if child.is_element() {
                self.visit(child, &own)?;
            } else {
                self.count(0, 1 + child.text().map_or(0, str::len))?;
            }
        }
        self.open.pop();
        Ok(())
    }

    /// Visits the paints and markers of a shape.
    fn visit_decoration(&mut self, shape: Node<'a, 'a>, own: &Inherited<'a>) -> Result<(), PictureError> {
        self.count(0, own.bytes)?;
        for id in &own.paints {
            self.visit_definition(id, &[])?;
        }
        for id in &own.end_markers {
            self.visit_definition(id, &own.paints)?;
        }
        let vertices = count_vertices(shape)?;
        for id in &own.vertex_markers {
            for _ in 0..vertices {
                self.visit_definition(id, &own.paints)?;
            }
        }
        Ok(())
    }

    /// Visits a pattern, marker or the like, which inherits from where it is defined. The content of a marker may
    /// also take the `context_paints` of the shape that it is on.
    fn visit_definition(&mut self, id: &str, context_paints: &[&'a str]) -> Result<(), PictureError> {
        for target in self.by_id.get(id).cloned().unwrap_or_default() {
            let ancestors: Vec<_> = target.ancestors().skip(1).filter(Node::is_element).collect();
            self.count(0, ancestors.len())?;
            let mut inherited = Inherited { paints: context_paints.to_vec(), ..Inherited::default() };
            for ancestor in ancestors.into_iter().rev() {
                inherited = self.inherit(ancestor, &inherited)?;
            }
            self.visit(target, &inherited)?;
        }
        Ok(())
    }
}

/// An element as the style sheet sees it. It counts the steps of matching, and fails them once there are too many.
#[derive(Clone, Copy)]
struct StyledElement<'a, 'steps> {
    node: Node<'a, 'a>,
    steps: &'steps Cell<usize>,
}

impl StyledElement<'_, '_> {
    fn step(&self) -> bool {
        self.steps.set(self.steps.get() + 1);
        self.steps.get() <= MAX_SELECTOR_STEPS
    }
}

impl simplecss::Element for StyledElement<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.node.parent_element().filter(|_| self.step()).map(|node| Self { node, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.node.prev_sibling_element().filter(|_| self.step()).map(|node| Self { node, ..*self })
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: simplecss::AttributeOperator<'_>) -> bool {
        self.step() && self.node.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: simplecss::PseudoClass<'_>) -> bool {
        class == simplecss::PseudoClass::FirstChild && self.node.prev_sibling_element().is_none()
    }
}

//! Reads a formula by recursive descent. From the loosest to the tightest, it binds `or`, `and`, `not`, comparisons,
//! sums, products, and a minus sign.

use std::ops::Range;

use super::tokens::{self, Token};
use super::vocabulary::{CLASSES, FUNCTIONS, GEOMETRY, LAYER_TESTS, REGION, STARTS, WALK};
use super::{Expression, FormulaError, Function, LayerName, LayerTest, Operator};
use crate::id::Id;
use crate::map::Plane;
use crate::rules::SURFACE;
use crate::text::UnknownName;

pub(super) const MAX_TOKENS: usize = 128;

const COMPARISONS: [(&str, Operator); 6] = [
    ("<", Operator::Less),
    ("<=", Operator::LessOrEqual),
    (">", Operator::Greater),
    (">=", Operator::GreaterOrEqual),
    ("==", Operator::Equal),
    ("!=", Operator::NotEqual),
];

type Parsed = Result<Expression, FormulaError>;

pub(super) fn parse(text: &str, fields: &[Id]) -> Parsed {
    Parser::new(text, fields)?.whole_formula()
}

/// The places in `text` at which it names the field `id`. For a faulty formula, these are the places before the fault.
pub(super) fn spans_of_field(text: &str, id: &Id, fields: &[Id]) -> Vec<Range<usize>> {
    let Ok(mut parser) = Parser::new(text, fields) else { return Vec::new() };
    let _ = parser.whole_formula();
    parser.named_fields.into_iter().filter(|(field, _)| field == id).map(|(_, span)| span).collect()
}

fn binary(operator: Operator, left: Expression, right: Expression) -> Expression {
    Expression::Binary(operator, Box::new([left, right]))
}

struct Parser<'a> {
    text: &'a str,
    fields: &'a [Id],
    tokens: Vec<(Token, Range<usize>)>,
    /// The index of the next token.
    position: usize,
    named_fields: Vec<(Id, Range<usize>)>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, fields: &'a [Id]) -> Result<Self, FormulaError> {
        let tokens = tokens::split(text, MAX_TOKENS)?;
        Ok(Self { text, fields, tokens, position: 0, named_fields: Vec::new() })
    }

    fn next_token(&self) -> Option<&Token> {
        self.tokens.get(self.position).map(|(token, _)| token)
    }

    fn is_at(&self, sign: &'static str) -> bool {
        self.next_token() == Some(&Token::Sign(sign))
    }

    /// Moves past the next token if it is `sign`.
    fn take(&mut self, sign: &'static str) -> bool {
        let is_there = self.is_at(sign);
        self.position += usize::from(is_there);
        is_there
    }

    fn take_operator(&mut self, operators: &[(&'static str, Operator)]) -> Option<Operator> {
        operators.iter().find(|(sign, _)| self.take(sign)).map(|(_, operator)| *operator)
    }

    fn unexpected(&self, wanted: &'static str) -> FormulaError {
        match self.tokens.get(self.position) {
            Some((_, span)) => FormulaError::Unexpected { wanted, found: self.text[span.clone()].to_owned() },
            None => FormulaError::EndsEarly { wanted },
        }
    }

    fn close_bracket(&mut self) -> Result<(), FormulaError> {
        if self.take(")") { Ok(()) } else { Err(self.unexpected("a closing bracket")) }
    }

    fn name(&mut self, wanted: &'static str) -> Result<Id, FormulaError> {
        let Some(Token::Name(id)) = self.next_token().cloned() else { return Err(self.unexpected(wanted)) };
        self.position += 1;
        Ok(id)
    }

    fn whole_formula(&mut self) -> Parsed {
        let expression = self.disjunction()?;
        if self.next_token().is_some() {
            return Err(self.unexpected("a sign such as `and`, `<` or `+`"));
        }
        Ok(expression)
    }

    /// Reads operands that are joined by any of `operators`, from left to right.
    fn chain(&mut self, operators: &[(&'static str, Operator)], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut left = operand(self)?;
        while let Some(operator) = self.take_operator(operators) {
            left = binary(operator, left, operand(self)?);
        }
        Ok(left)
    }

    fn disjunction(&mut self) -> Parsed {
        self.chain(&[("or", Operator::Or)], Self::conjunction)
    }

    fn conjunction(&mut self) -> Parsed {
        self.chain(&[("and", Operator::And)], Self::negation)
    }

    fn negation(&mut self) -> Parsed {
        if self.take("not") { Ok(Expression::Not(self.negation()?.into())) } else { self.comparison() }
    }

    /// Reads a comparison. `a < b < c` is refused, since it would compare `c` with the 1 or 0 that the first comparison
    /// gives.
    fn comparison(&mut self) -> Parsed {
        let left = self.sum()?;
        let Some(operator) = self.take_operator(&COMPARISONS) else { return Ok(left) };
        let right = self.sum()?;
        if COMPARISONS.iter().any(|(sign, _)| self.is_at(sign)) {
            return Err(self.unexpected("`and` between two comparisons"));
        }
        Ok(binary(operator, left, right))
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Parsed {
        self.chain(
            &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
            Self::operand,
        )
    }

    fn operand(&mut self) -> Parsed {
        if self.take("-") {
            let operand = self.operand()?;
            if let Expression::Number(number) = operand {
                return Ok(Expression::Number(-number));
            }
            return Ok(binary(Operator::Subtract, Expression::Number(0.0), operand));
        }
        if self.take("(") {
            let inner = self.disjunction()?;
            self.close_bracket()?;
            return Ok(inner);
        }
        if let Some(&Token::Number(number)) = self.next_token() {
            self.position += 1;
            return Ok(Expression::Number(number));
        }
        let name = self.name("a number or a name")?;
        if !self.take(".") {
            return self.named(None, name);
        }
        let layer = match name.as_str() {
            "above" => LayerName::Above,
            "below" => LayerName::Below,
            _ => LayerName::Named(name),
        };
        let name = self.name("what to read of the layer")?;
        self.named(Some(layer), name)
    }

    /// Reads the rest of an operand that has begun with `name`, and perhaps with a layer in front of that.
    fn named(&mut self, layer: Option<LayerName>, name: Id) -> Parsed {
        if self.is_at("(") {
            return self.call(layer, name);
        }
        if layer.is_none() && self.fields.contains(&name) && !self.is_at("is") {
            self.named_fields.push((name.clone(), self.tokens[self.position - 1].1.clone()));
            return Ok(Expression::Field(name));
        }
        if let Some(test) = self.test_with_ids(layer.as_ref(), &name)? {
            return Ok(test);
        }
        if let Some((_, test, _)) = LAYER_TESTS.into_iter().find(|(known, ..)| name == *known) {
            let default = if name == STARTS { LayerName::Named(SURFACE.into()) } else { LayerName::Own };
            return Ok(Expression::Layer(layer.unwrap_or(default), test));
        }
        match GEOMETRY.into_iter().find(|(known, ..)| name == *known) {
            Some((_, geometry, _)) if layer.is_none() => Ok(Expression::Geometry(geometry)),
            // With a layer in front, even a name such as `height` refers to a plane that a mod adds.
            Some(_) | None => {
                Ok(Expression::Layer(layer.unwrap_or(LayerName::Own), LayerTest::CustomNumber(name)))
            }
        }
    }

    /// Reads the rest of a test such as `terrain is not (hills, mountains)`. Gives `None` if `name` begins no such test.
    fn test_with_ids(
        &mut self,
        layer: Option<&LayerName>,
        name: &Id,
    ) -> Result<Option<Expression>, FormulaError> {
        let plane = Plane::named(name.as_str());
        let class = CLASSES.into_iter().find(|(word, _)| name == word).map(|(_, class)| class);
        if plane.is_none() && class.is_none() && *name != REGION && !self.is_at("is") {
            return Ok(None);
        }
        let is_negated = if self.take("is") || self.take("==") {
            self.take("not")
        } else if self.take("!=") {
            true
        } else {
            return Err(FormulaError::NeedsIs(name.clone()));
        };
        let ids = self.ids()?;
        let read = layer.cloned().unwrap_or(LayerName::Own);
        let test = match (plane, class) {
            (Some(plane), _) => Expression::Layer(read, LayerTest::Plane(plane, ids)),
            (None, Some(class)) => Expression::Layer(read, LayerTest::Objects(class, ids)),
            (None, None) if *name != REGION => {
                Expression::Layer(read, LayerTest::CustomIs(name.clone(), ids))
            }
            (None, None) if layer.is_some() => return Err(FormulaError::NotOfLayer(name.clone())),
            (None, None) => Expression::Regions(ids),
        };
        Ok(Some(if is_negated { Expression::Not(test.into()) } else { test }))
    }

    /// Reads one id, or several in brackets.
    fn ids(&mut self) -> Result<Vec<Id>, FormulaError> {
        if !self.take("(") {
            return Ok(vec![self.name("an id")?]);
        }
        let mut ids = vec![self.name("an id")?];
        while self.take(",") || self.take("or") {
            ids.push(self.name("an id")?);
        }
        self.close_bracket()?;
        Ok(ids)
    }

    fn call(&mut self, layer: Option<LayerName>, name: Id) -> Parsed {
        self.take("(");
        let mut arguments = vec![self.disjunction()?];
        while self.take(",") {
            arguments.push(self.disjunction()?);
        }
        self.close_bracket()?;
        if name == WALK.0 {
            let [set] = <[_; 1]>::try_from(arguments).map_err(|_| FormulaError::WrongArguments(WALK.1))?;
            return Ok(match layer {
                Some(layer) => Expression::Walk(layer, set.into()),
                None => Expression::walk_from(set),
            });
        }
        let Some((_, function, usage, _)) = FUNCTIONS.into_iter().find(|(known, ..)| name == *known) else {
            let known = FUNCTIONS.map(|(name, ..)| name).into_iter().chain([WALK.0]);
            return Err(UnknownName::new("function", name.as_str(), known).into());
        };
        if layer.is_some() {
            return Err(FormulaError::NotOfLayer(name));
        }
        if arguments.len() != usage.split(',').count() {
            return Err(FormulaError::WrongArguments(usage));
        }
        if function == Function::Blur && !matches!(arguments[1], Expression::Number(_)) {
            return Err(FormulaError::WrongArguments("blur(value, 3), with a plain number of hexes"));
        }
        Ok(Expression::Call(function, arguments))
    }
}

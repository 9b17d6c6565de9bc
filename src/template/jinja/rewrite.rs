//! Rewrites a script so that each operator, test and filter takes the right side of a cell: its value or
//! its look.
//!
//! MiniJinja's operators cannot be given a meaning for cells. To them `"2" * 2` is `"22"`, and any text is
//! greater than any number. So the script is parsed, and written out again with a conversion on each operand.

use std::collections::BTreeSet;

use minijinja::Error;
use minijinja::machinery::ast::{BinOpKind, CallArg, CompareOpKind, Expr, Filter, IfCond, Stmt, UnaryOpKind};
use minijinja::machinery::{Span, parse};
use minijinja::value::ValueKind;

use super::NEW_LINE;
use crate::table::name_by_heading;
use crate::template::record::RECORD_NAME;

const DEEPEST: usize = 64;
const LONGEST_EXPRESSION: usize = 1_000_000;

/// Each of these is the filter that converts an operand.
const CELL: &str = "";
const TEXT: &str = "|_text";
const VALUE: &str = "|_value";
const NUMBER: &str = "|_number";
const NUMBERS: &str = "|_numbers";

#[derive(Default)]
pub struct Rewritten {
    pub text: String,
    /// The names of the columns that it asks for by heading.
    pub headings: BTreeSet<String>,
    /// The names that it tests with `is defined`.
    pub tested: BTreeSet<String>,
    line_breaks: usize,
    depth: usize,
    /// The line of an expression that was too large to write out.
    pub too_large_at: Option<usize>,
}

/// Each tag stays on its line, since errors are located by that.
pub fn rewritten(script: &str) -> Result<Rewritten, Error> {
    let mut writer = Rewritten::default();
    writer.statement(&parse(script, "", Default::default())?);
    Ok(writer)
}

impl Rewritten {
    fn tag(&mut self, span: Span, code: &str) {
        while self.line_breaks + 1 < usize::from(span.start_line) {
            self.text += NEW_LINE;
            self.line_breaks += 1;
        }
        self.text += code;
    }

    fn block(&mut self, span: Span, code: &str, body: &[Stmt]) {
        self.tag(span, &format!("{{% {code} %}}"));
        for statement in body {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        let (span, code, body, end) = match statement {
            Stmt::Template(template) => {
                for child in &template.children {
                    self.statement(child);
                }
                return;
            }
            Stmt::EmitRaw(text) => {
                self.line_breaks += text.raw.matches('\n').count();
                self.text += &text.raw.replace('{', "{{ '{' }}");
                return;
            }
            Stmt::EmitExpr(emit) => {
                let code = format!("{{{{ {} }}}}", self.operand(&emit.expr, CELL));
                return self.tag(emit.span(), &code);
            }
            Stmt::IfCond(condition) => return self.condition(condition.span(), condition),
            Stmt::ForLoop(each) => {
                let target = self.operand(&each.target, CELL);
                let mut code = format!("for {target} in {}", self.operand(&each.iter, TEXT));
                if let Some(filter) = &each.filter_expr {
                    code += &format!(" if {}", self.operand(filter, CELL));
                }
                code += if each.recursive { " recursive" } else { "" };
                self.block(each.span(), &code, &each.body);
                (each.span(), "else".to_owned(), &each.else_body[..], "{% endfor %}")
            }
            Stmt::Set(set) => {
                (set.span(), format!("set {}", self.assignment(&set.target, &set.expr)), &[][..], "")
            }
            Stmt::WithBlock(with) => {
                let all = with.assignments.iter().map(|(target, value)| self.assignment(target, value));
                (
                    with.span(),
                    format!("with {}", Vec::from_iter(all).join(", ")),
                    &with.body[..],
                    "{% endwith %}",
                )
            }
            Stmt::SetBlock(set) => {
                let filters = set.filter.as_ref().map(|it| self.filters(it) + "|").unwrap_or_default();
                let code = format!("set {} | {filters}_bounded", self.operand(&set.target, CELL));
                (set.span(), code, &set.body[..], "{% endset %}")
            }
            Stmt::FilterBlock(block) => (
                block.span(),
                format!("filter {}", self.filters(&block.filter)),
                &block.body[..],
                "{% endfilter %}",
            ),
            // These change nothing: every value is escaped, and no function has an effect.
            Stmt::AutoEscape(block) => (block.span(), "if true".to_owned(), &block.body[..], "{% endif %}"),
            Stmt::Do(_) => return,
        };
        self.block(span, &code, body);
        self.text += end;
    }

    fn condition(&mut self, mut span: Span, mut condition: &IfCond) {
        let mut keyword = "if";
        loop {
            let code = format!("{keyword} {}", self.operand(&condition.expr, CELL));
            self.block(span, &code, &condition.true_body);
            let [Stmt::IfCond(next)] = &condition.false_body[..] else { break };
            keyword = "elif";
            span = next.span();
            condition = next;
        }
        self.block(span, "else", &condition.false_body);
        self.text += "{% endif %}";
    }

    /// Without a check on its length, a value that is doubled thirty times over would fill any memory.
    fn assignment(&mut self, target: &Expr, value: &Expr) -> String {
        format!("{} = {}", self.operand(target, CELL), self.operand(value, "|_bounded"))
    }

    /// The filters of a block, which work on the text that it has captured.
    fn filters(&mut self, mut last: &Expr) -> String {
        let mut filters = Vec::new();
        while let Expr::Filter(filter) = last {
            filters.push(format!("{}({})", filter.name, self.arguments(&filter.args, CELL)));
            let Some(earlier) = &filter.expr else { break };
            last = earlier;
        }
        filters.reverse();
        filters.join("|")
    }

    /// Writes an expression so that any operator can stand beside it, and then its `conversion`.
    fn operand(&mut self, expression: &Expr, conversion: &str) -> String {
        self.depth += 1;
        let may_go_on = self.depth <= DEEPEST && self.too_large_at.is_none();
        let code = may_go_on.then(|| self.expression(expression));
        self.depth -= 1;
        let code = code.filter(|code| code.len() <= LONGEST_EXPRESSION).unwrap_or_else(|| {
            self.too_large_at.get_or_insert(expression.span().start_line.into());
            String::new()
        });
        code + conversion
    }

    fn optional(&mut self, expression: &Option<Expr>, conversion: &str) -> String {
        expression.as_ref().map_or(String::new(), |expression| self.operand(expression, conversion))
    }

    fn items(&mut self, items: &[Expr]) -> String {
        items.iter().map(|item| self.operand(item, CELL) + ",").collect()
    }

    fn expression(&mut self, expression: &Expr) -> String {
        let code = match expression {
            Expr::Var(variable) => return variable.id.to_owned(),
            Expr::Const(constant) => return literal(&constant.value),
            Expr::List(list) => return format!("[{}]", self.items(&list.items)),
            Expr::Tuple(tuple) => self.items(&tuple.items),
            Expr::Map(map) => {
                let mut pair =
                    |(key, value)| format!("{}: {},", self.operand(key, VALUE), self.operand(value, CELL));
                format!("{{ {} }}", String::from_iter(map.keys.iter().zip(&map.values).map(&mut pair)))
            }
            Expr::UnaryOp(unary) => match unary.op {
                UnaryOpKind::Not => format!("not {}", self.operand(&unary.expr, CELL)),
                UnaryOpKind::Neg => format!("-({})", self.operand(&unary.expr, NUMBER)),
            },
            Expr::BinOp(binary) => self.binary(binary.op, &binary.left, &binary.right),
            Expr::Compare(chain) => {
                let lefts = [&chain.expr].into_iter().chain(chain.ops.iter().map(|step| &step.expr));
                let steps =
                    lefts.zip(&chain.ops).map(|(left, step)| self.compared(left, step.op, &step.expr));
                Vec::from_iter(steps).join(" and ")
            }
            Expr::IfExpr(choice) => {
                let chosen = self.operand(&choice.true_expr, CELL);
                let otherwise = if choice.false_expr.is_some() { "else" } else { "" };
                let test = self.operand(&choice.test_expr, CELL);
                format!("{chosen} if {test} {otherwise} {}", self.optional(&choice.false_expr, CELL))
            }
            Expr::Filter(filter) => self.filter(filter),
            Expr::Test(test) => {
                if let ("defined" | "undefined", Expr::Var(variable)) = (test.name, &test.expr) {
                    self.tested.insert(variable.id.to_lowercase());
                }
                let conversion = match test.name {
                    "odd" | "even" | "divisibleby" => NUMBER,
                    "startingwith" | "endingwith" | "lower" | "upper" => TEXT,
                    "number" | "integer" | "int" | "float" | "string" | "boolean" | "true" | "false" => VALUE,
                    _ => CELL,
                };
                let tested = self.operand(&test.expr, conversion);
                format!("{tested} is {}({})", test.name, self.arguments(&test.args, conversion))
            }
            Expr::Slice(slice) => {
                let bounds =
                    [&slice.start, &slice.stop, &slice.step].map(|bound| self.optional(bound, NUMBER));
                format!("({})[{}]", self.operand(&slice.expr, TEXT), bounds.join(":"))
            }
            Expr::GetAttr(get) => return format!("{}.{}", self.operand(&get.expr, CELL), get.name),
            Expr::GetItem(get) => {
                format!(
                    "{}|_item({})",
                    self.operand(&get.expr, TEXT),
                    self.operand(&get.subscript_expr, CELL)
                )
            }
            Expr::Call(call) => self.call(&call.expr, &call.args),
        };
        format!("({code})")
    }

    fn binary(&mut self, operator: BinOpKind, left: &Expr, right: &Expr) -> String {
        let has_text = is_written_text(left) || is_written_text(right);
        let (sign, conversion) = match operator {
            BinOpKind::Eq => return self.compared(left, CompareOpKind::Eq, right),
            BinOpKind::Ne => return self.compared(left, CompareOpKind::Ne, right),
            BinOpKind::Lt => return self.compared(left, CompareOpKind::Lt, right),
            BinOpKind::Lte => return self.compared(left, CompareOpKind::Lte, right),
            BinOpKind::Gt => return self.compared(left, CompareOpKind::Gt, right),
            BinOpKind::Gte => return self.compared(left, CompareOpKind::Gte, right),
            BinOpKind::In => return self.compared(left, CompareOpKind::In, right),
            BinOpKind::Add if !has_text => ("+", NUMBER),
            BinOpKind::Add | BinOpKind::Concat => {
                return format!("{}|_join({})", self.operand(left, CELL), self.operand(right, CELL));
            }
            BinOpKind::ScAnd => ("and", CELL),
            BinOpKind::ScOr => ("or", CELL),
            BinOpKind::Sub => ("-", NUMBER),
            BinOpKind::Mul => ("*", NUMBER),
            BinOpKind::Div => ("/", NUMBER),
            BinOpKind::FloorDiv => ("//", NUMBER),
            BinOpKind::Rem => ("%", NUMBER),
            BinOpKind::Pow => ("**", NUMBER),
        };
        // A text in quotes may be repeated, as in `'*' * stars`.
        let [left, right] = [left, right].map(|side| {
            self.operand(side, if sign == "*" && is_written_text(side) { TEXT } else { conversion })
        });
        format!("{left} {sign} {right}")
    }

    /// Writes a comparison as a test, since tests can be replaced.
    fn compared(&mut self, left: &Expr, operator: CompareOpKind, right: &Expr) -> String {
        let test = match operator {
            CompareOpKind::Eq => "eq",
            CompareOpKind::Ne => "ne",
            CompareOpKind::Lt => "lt",
            CompareOpKind::Lte => "le",
            CompareOpKind::Gt => "gt",
            CompareOpKind::Gte => "ge",
            CompareOpKind::In => "in",
            CompareOpKind::NotIn => "not in",
        };
        format!("{} is {test}({})", self.operand(left, CELL), self.operand(right, CELL))
    }

    fn filter(&mut self, filter: &Filter) -> String {
        let name = filter.name;
        let (input, arguments) = match name {
            "upper" | "lower" | "title" | "capitalize" | "trim" | "replace" => {
                let input = self.optional(&filter.expr, CELL);
                return format!("{input}|_restyled('{name}', {})", self.arguments(&filter.args, CELL));
            }
            "default" | "d" | "bool" | "markdown" | "number" => (CELL, CELL),
            _ if name.starts_with('_') => (CELL, CELL),
            // An argument is what they give for a text.
            "int" | "float" if !filter.args.is_empty() => (VALUE, VALUE),
            "int" | "float" | "sum" | "min" | "max" => (NUMBERS, VALUE),
            "round" | "abs" => (NUMBER, VALUE),
            "sort" | "unique" => (VALUE, VALUE),
            "format" => return self.format(filter),
            _ => (TEXT, VALUE),
        };
        format!("{}|{name}({})", self.optional(&filter.expr, input), self.arguments(&filter.args, arguments))
    }

    /// In a format such as `%s: %02d`, a field of text takes a cell's look, and any other its value.
    fn format(&mut self, filter: &Filter) -> String {
        let format = filter.expr.as_ref().and_then(text_in).unwrap_or_default().replace("%%", "");
        let mut kinds = format.split('%').skip(1).map(|field| field.chars().find(char::is_ascii_alphabetic));
        let mut code = format!("{}|format(", self.optional(&filter.expr, TEXT));
        for argument in filter.args.chunks(1) {
            code += &self.arguments(argument, if kinds.next() == Some(Some('s')) { TEXT } else { VALUE });
        }
        code + ")"
    }

    fn call(&mut self, function: &Expr, arguments: &[CallArg]) -> String {
        let function = self.operand(function, CELL);
        if let ("column", [CallArg::Pos(heading)]) = (function.as_str(), arguments)
            && let Some(heading) = text_in(heading)
        {
            let name = name_by_heading(heading);
            let code = format!("{RECORD_NAME}[{}]", literal(&name.as_str().into()));
            self.headings.insert(name);
            return code;
        }
        format!("{function}({})", self.arguments(arguments, if function == "range" { NUMBER } else { CELL }))
    }

    fn arguments(&mut self, arguments: &[CallArg], conversion: &str) -> String {
        let argument = |argument: &CallArg| match argument {
            CallArg::Pos(value) => self.operand(value, conversion) + ",",
            CallArg::Kwarg(name, value) => format!("{name}={},", self.operand(value, conversion)),
            CallArg::PosSplat(values) => format!("*{},", self.operand(values, CELL)),
            CallArg::KwargSplat(values) => format!("**{},", self.operand(values, CELL)),
        };
        arguments.iter().map(argument).collect()
    }
}

/// The text of an expression that is one in quotes.
fn text_in<'a>(expression: &'a Expr) -> Option<&'a str> {
    if let Expr::Const(constant) = expression { constant.value.as_str() } else { None }
}

/// Whether the template itself makes the expression a text, whatever the cells hold.
fn is_written_text(expression: &Expr) -> bool {
    let mut parts = vec![expression];
    while let Some(part) = parts.pop() {
        match part {
            Expr::BinOp(binary) => match binary.op {
                BinOpKind::Concat => return true,
                BinOpKind::Add | BinOpKind::Mul => parts.extend([&binary.left, &binary.right]),
                _ => {}
            },
            Expr::IfExpr(choice) if choice.false_expr.as_ref().is_none_or(|it| text_in(it).is_some()) => {
                parts.push(&choice.true_expr);
            }
            _ if text_in(part).is_some() => return true,
            _ => {}
        }
    }
    false
}

fn literal(value: &minijinja::Value) -> String {
    let escaped = |character: char| match character {
        '"' | '\\' | '\0'..' ' => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    };
    match (value.as_str(), value.kind()) {
        (Some(text), _) => format!("\"{}\"", String::from_iter(text.chars().map(escaped))),
        (_, ValueKind::None) => "none".to_owned(),
        _ => value.to_string(),
    }
}

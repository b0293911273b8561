//! Builds the tree from html5gum's tokens.
//!
//! Blocks end where a browser ends them. A style that is never closed ends with its block, where
//! a browser would carry it on to the end of the page.

use std::rc::Rc;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::{Element, Node, Span, Style, Tag};
use crate::text;

/// How many tags may be open at once. It bounds all recursion over a tree.
const MAX_DEPTH: usize = 100;
/// Far more than any real page has, and read in a few seconds at worst.
const MAX_BYTES: usize = 1 << 20;

pub struct Page {
    pub root: Element,
    /// The limit at which reading stopped, if `root` is only the page's start.
    pub excess: Option<String>,
}

impl Page {
    pub fn parse(html: &str) -> Self {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let mut tree = Builder::new();
        let start = &html[..html.floor_char_boundary(MAX_BYTES)];
        for Ok(token) in Tokenizer::new_with_emitter(start, emitter) {
            match token {
                Token::StartTag(tag) => tree.start(&tag),
                Token::EndTag(tag) => tree.end(&String::from_utf8_lossy(&tag.name)),
                Token::String(text) => tree.source_text(&String::from_utf8_lossy(&text)),
                _ => {}
            }
            if tree.blocks.len() - 1 + tree.inlines.len() > MAX_DEPTH {
                let excess = Some(format!("nests tags more than {MAX_DEPTH} deep"));
                return Self { root: tree.finish(), excess };
            }
        }
        let excess =
            (html.len() > MAX_BYTES).then(|| format!("is larger than {} MiB", MAX_BYTES >> 20));
        Self { root: tree.finish(), excess }
    }
}

/// The tags that are open, each list with the outermost first.
struct Builder {
    /// The first is the root, which no tag closes.
    blocks: Vec<OpenBlock>,
    inlines: Vec<OpenInline>,
}

struct OpenBlock {
    name: String,
    element: Element,
}

struct OpenInline {
    name: String,
    link: Option<Rc<str>>,
    /// The index of the block that it was opened in.
    block: usize,
}

impl Builder {
    fn new() -> Self {
        let element = Element { tag: Tag::Other, children: Vec::new() };
        Self { blocks: vec![OpenBlock { name: String::new(), element }], inlines: Vec::new() }
    }

    fn start(&mut self, start: &StartTag<()>) {
        let name = String::from_utf8_lossy(&start.name).into_owned();
        let attribute = |name: &str| {
            Some(text::printable(&String::from_utf8_lossy(start.attributes.get(name.as_bytes())?)))
        };
        if let Some(tag) = block_tag(&name, &attribute("class").unwrap_or_default()) {
            self.end("a");
            self.close_block("p");
            if tag == Tag::Item {
                self.close_block("li");
            }
            self.blocks.push(OpenBlock { name, element: Element { tag, children: Vec::new() } });
        } else if name == "br" {
            self.push_text("\n");
        } else if !is_void(&name) {
            let mut link = None;
            if name == "a" {
                self.end("a");
                link = attribute("href").map(Rc::from);
            }
            self.inlines.push(OpenInline { name, link, block: self.blocks.len() - 1 });
        }
    }

    fn end(&mut self, name: &str) {
        if let Some(index) = self.inlines.iter().rposition(|open| open.name == name) {
            self.inlines.remove(index);
        } else if name == "br" {
            self.push_text("\n");
        } else {
            self.close_block(name);
        }
    }

    fn source_text(&mut self, source: &str) {
        if ["script", "style"].into_iter().any(|name| self.is_within(name)) {
            return;
        }
        if !self.blocks.iter().any(|open| open.element.tag == Tag::Pre) {
            let is_line_end = |symbol: char| symbol.is_control() && symbol.is_whitespace();
            return self.push_text(&source.replace(is_line_end, " "));
        }
        // In HTML, a line end right after `<pre>` is no part of the text.
        let is_first = !self.is_within("code")
            && self
                .blocks
                .last()
                .is_some_and(|open| open.name == "pre" && open.element.children.is_empty());
        self.push_text(source.strip_prefix('\n').filter(|_| is_first).unwrap_or(source));
    }

    fn push_text(&mut self, text: &str) {
        let text = text::printable(text);
        if text.is_empty() {
            return;
        }
        let style = Style {
            is_code: self.is_within("code"),
            is_emphasised: self.is_within("em"),
            link: self.inlines.iter().rev().find_map(|open| open.link.clone()),
        };
        let children = self.children();
        let Some(Node::Text(spans)) = children.last_mut() else {
            return children.push(Node::Text(vec![Span { text, style }]));
        };
        match spans.last_mut() {
            Some(last) if last.style == style => last.text += &text,
            _ => spans.push(Span { text, style }),
        }
    }

    fn is_within(&self, name: &str) -> bool {
        self.inlines.iter().any(|open| open.name == name)
    }

    fn children(&mut self) -> &mut Vec<Node> {
        &mut self.blocks.last_mut().expect("the root stays open").element.children
    }

    /// Closes the innermost block of this name, if one is open, and all that is open in it.
    fn close_block(&mut self, name: &str) {
        for (index, open) in self.blocks.iter().enumerate().rev() {
            if open.name == name {
                return self.close_from(index);
            }
            if name == "li" && matches!(open.element.tag, Tag::Bullets | Tag::Numbers) {
                return;
            }
        }
    }

    fn close_from(&mut self, index: usize) {
        self.inlines.retain(|open| open.block < index);
        while self.blocks.len() > index
            && let Some(closed) = self.blocks.pop()
        {
            self.children().push(Node::Element(closed.element));
        }
    }

    fn finish(mut self) -> Element {
        self.close_from(1);
        self.blocks.remove(0).element
    }
}

/// `None` for a tag that belongs within a line.
fn block_tag(name: &str, classes: &str) -> Option<Tag> {
    Some(match name {
        "main" => Tag::Main,
        "article" if classes.split_whitespace().any(|class| class == "day-desc") => Tag::Part,
        "article" => Tag::Article,
        "h2" => Tag::Heading,
        "p" => Tag::Paragraph,
        "pre" => Tag::Pre,
        "ul" => Tag::Bullets,
        "ol" => Tag::Numbers,
        "li" => Tag::Item,
        "blockquote" | "div" | "form" | "h1" | "h3" | "h4" | "header" | "nav" | "section"
        | "table" | "tr" | "td" | "th" => Tag::Other,
        _ => return None,
    })
}

/// Whether it is a tag that has no end tag.
fn is_void(name: &str) -> bool {
    matches!(name, "base" | "col" | "hr" | "img" | "input" | "link" | "meta" | "source" | "wbr")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nesting_of_any_tag_has_a_limit() {
        for tag in ["<div>", "<em>", "<span>", "<code>", "<ul>", "<pre>", "<unknown>"] {
            let at_limit = Page::parse(&(tag.repeat(MAX_DEPTH) + "deep"));
            assert!(at_limit.excess.is_none() && at_limit.root.words() == "deep", "{tag}");
            assert!(Page::parse(&tag.repeat(MAX_DEPTH + 1)).excess.is_some(), "{tag}");
        }
    }

    #[test]
    fn tags_that_end_by_themselves_do_not_nest() {
        for tag in ["<p>", "<li>", "<br>", "<img>", "<a href=1>", "<p><em>", "</div>"] {
            assert!(Page::parse(&tag.repeat(3 * MAX_DEPTH)).excess.is_none(), "{tag}");
        }
    }

    #[test]
    fn scripts_styles_and_comments_are_no_text() {
        let html = "a<script>if (1<b) '<p>'</script><style>p{}</style><!-- <p>c -->&#98;&apos;";
        assert_eq!(Page::parse(html).root.words(), "ab'");
    }

    #[test]
    fn a_block_keeps_its_layout_and_loses_its_control_characters() {
        let text = |html| Page::parse(html).root.text();
        assert_eq!(text("<pre>\n a\tb\r\nc&#13;\x0c\u{85}\x1b\0<br>d\n</pre>"), " a\tb\nc\nd\n");
        assert_eq!(text("<pre><code>\na</code></pre>"), "\na");
        assert_eq!(text("<p>a\nb\x0cc\u{85}d\x07\u{9b}"), "a b c d");
    }
}

//! A page, as a tree of blocks whose leaves are styled text.
//!
//! Tags within a line are styles and not nodes, so it does not matter in which order they close.

mod parse;

use std::rc::Rc;

pub use parse::Page;

use crate::text;

pub struct Element {
    pub tag: Tag,
    pub children: Vec<Node>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tag {
    Main,
    /// An article that holds a part of a puzzle.
    Part,
    Article,
    Heading,
    Paragraph,
    Pre,
    Bullets,
    Numbers,
    Item,
    Other,
}

pub enum Node {
    Element(Element),
    Text(Vec<Span>),
}

pub struct Span {
    /// Has no control characters but tabs and line feeds. Outside `<pre>`, a line feed is a `<br>`.
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Default, PartialEq)]
pub struct Style {
    pub is_code: bool,
    pub is_emphasised: bool,
    pub link: Option<Rc<str>>,
}

impl Element {
    /// The elements that are its children.
    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.children.iter().filter_map(|child| match child {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    /// The outermost elements in it that have this tag.
    pub fn find(&self, tag: Tag) -> Vec<&Element> {
        let mut found = Vec::new();
        for element in self.elements() {
            if element.tag == tag {
                found.push(element);
            } else {
                found.extend(element.find(tag));
            }
        }
        found
    }

    /// Each stretch of text in it, at any depth.
    pub fn texts(&self) -> Vec<&[Span]> {
        let mut texts = Vec::new();
        for child in &self.children {
            match child {
                Node::Element(element) => texts.extend(element.texts()),
                Node::Text(spans) => texts.push(spans),
            }
        }
        texts
    }

    pub fn spans(&self) -> impl Iterator<Item = &Span> {
        self.texts().into_iter().flatten()
    }

    pub fn text(&self) -> String {
        plain(self.spans())
    }

    /// Its text, with one space between words and between blocks.
    pub fn words(&self) -> String {
        text::words(&self.texts().into_iter().map(plain).collect::<Vec<_>>().join(" "))
    }
}

pub fn plain<'a>(spans: impl IntoIterator<Item = &'a Span>) -> String {
    spans.into_iter().map(|span| span.text.as_str()).collect()
}

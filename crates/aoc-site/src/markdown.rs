//! Turns the few tags that puzzles use into Markdown.

use itertools::Itertools;
use scraper::{ElementRef, Node};

use crate::html;

/// `url` is the page's own, which links may be relative to.
pub fn render(article: ElementRef, url: &str) -> String {
    blocks(article, url) + "\n"
}

fn blocks(parent: ElementRef, url: &str) -> String {
    let (mut done, mut paragraph) = (Vec::new(), String::new());
    for child in parent.children() {
        let element = ElementRef::wrap(child);
        if let Some(block) = element.and_then(|element| block(element, url)) {
            done.extend([finish_paragraph(&paragraph), block]);
            paragraph.clear();
        } else {
            paragraph += &inline(child.value(), element, url);
        }
    }
    done.push(finish_paragraph(&paragraph));
    done.into_iter().filter(|block| !block.is_empty()).join("\n\n")
}

/// `None` for an element that belongs within a line.
fn block(element: ElementRef, url: &str) -> Option<String> {
    Some(match element.value().name() {
        "h2" => format!("## {}", escape(html::words(element).trim_matches(['-', ' ']))),
        "pre" => {
            let text = html::text(element);
            let fence = "`".repeat(longest_backticks(&text).max(2) + 1);
            format!("{fence}\n{}\n{fence}", text.strip_suffix('\n').unwrap_or(&text))
        }
        list @ ("ul" | "ol") => {
            let marker = if list == "ul" { "- " } else { "1. " };
            let indent = |line: &str| {
                if line.is_empty() { String::new() } else { " ".repeat(marker.len()) + line }
            };
            let item = |item| {
                marker.to_owned() + blocks(item, url).lines().map(indent).join("\n").trim_start()
            };
            element.child_elements().map(item).join("\n")
        }
        "script" | "style" => String::new(),
        // A tag that was never closed holds the blocks after it.
        name if name == "p"
            || element.descendent_elements().any(|it| matches!(it.value().name(), "p" | "pre")) =>
        {
            blocks(element, url)
        }
        _ => return None,
    })
}

fn inline(node: &Node, element: Option<ElementRef>, url: &str) -> String {
    let Some(element) = element else {
        return node.as_text().map(|text| escape(&html::printable(text))).unwrap_or_default();
    };
    let content =
        || element.children().map(|it| inline(it.value(), ElementRef::wrap(it), url)).join("");
    match (element.value().name(), element.attr("href")) {
        ("code", _) => {
            let text = html::text(element);
            let ticks = "`".repeat(longest_backticks(&text) + 1);
            let pad = if ticks.len() > 1 { " " } else { "" };
            // This is how puzzles mark an example's answer.
            let stress = if element.child_elements().any(|it| it.value().name() == "em") {
                "**"
            } else {
                ""
            };
            format!("{stress}{ticks}{pad}{text}{pad}{ticks}{stress}")
        }
        ("em", _) => {
            let content = content();
            let core = content.trim();
            if core.is_empty() {
                content
            } else {
                content.replacen(core, &format!("**{core}**"), 1)
            }
        }
        ("a", Some(link)) => {
            format!("[{}](<{}>)", content(), absolute(link, url).replace(['<', '>', '\n'], ""))
        }
        _ => content(),
    }
}

fn absolute(link: &str, url: &str) -> String {
    match link.chars().next() {
        _ if link.contains("://") => link.into(),
        Some('/') => url.split('/').take(3).join("/") + link,
        Some('#') => format!("{url}{link}"),
        _ => format!("{}/{link}", url.rsplit_once('/').map_or(url, |(folder, _)| folder)),
    }
}

/// One line, whose start is not taken for a list's.
fn finish_paragraph(text: &str) -> String {
    let mut line = text.split(['\n', '\r']).map(str::trim).filter(|it| !it.is_empty()).join(" ");
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let markers = if digits > 0 { ['.', ')'] } else { ['-', '+'] };
    if line[digits..].starts_with(markers) {
        line.insert(digits, '\\');
    }
    line
}

fn escape(text: &str) -> String {
    let backslash = |symbol| "\\`*_[]<>&#~|$".contains(symbol).then_some('\\');
    text.chars().flat_map(|symbol| backslash(symbol).into_iter().chain([symbol])).collect()
}

fn longest_backticks(text: &str) -> usize {
    text.split(|symbol| symbol != '`').map(str::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use indoc::indoc;
    use scraper::Html;

    use super::*;

    fn markdown(content: &str) -> String {
        let page = Html::parse_document(&format!("<article>{content}</article>"));
        render(html::select(&page, "article").next().unwrap(), "https://site.invalid/2020/day/2")
    }

    #[test]
    fn the_tags_of_a_puzzle_are_rendered() {
        let content = "<h2>--- Day 2: Socks ---</h2>\
            <p>Pair <em>all </em>socks,\nas <a href='1'>before</a> and <a href='/2019'>once</a>:</p>\
            <pre><code> <em>1</em> &lt; 2\n</code></pre>\
            <ul>\n<li>Red gives <code><em>7</em></code>.<ul><li>Dark</li></ul></li>\n<li>Blue</li></ul>";
        let expected = indoc! {"
            ## Day 2: Socks

            Pair **all** socks, as [before](<https://site.invalid/2020/day/1>) and \
            [once](<https://site.invalid/2019>):

            ```
             1 < 2
            ```

            - Red gives **`7`**.

              - Dark
            - Blue
        "};
        assert_eq!(markdown(content), expected);
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(markdown("<p>1. a*b &lt;i&gt; <code>`</code>"), "1\\. a\\*b \\<i\\> `` ` ``\n");
        assert_eq!(markdown("<pre><code>```\n</code></pre>"), "````\n```\n````\n");
    }

    #[test]
    fn mismatched_tags_lose_nothing() {
        let rendered = markdown("<p><em><code>a</em></code> b<p>c <span>d<pre>e\nf</pre>");
        assert_eq!(rendered, "**`a`** b\n\nc d\n\n```\ne\nf\n```\n");
    }
}

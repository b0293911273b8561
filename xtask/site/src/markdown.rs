//! Turns the few tags that puzzles use into Markdown.

use crate::html::{self, Element, Node, Span, Tag};
use crate::text;

/// `url` is the page's own, which links may be relative to.
pub fn render(part: &Element, url: &str) -> String {
    blocks(&part.children, url) + "\n"
}

fn blocks(nodes: &[Node], url: &str) -> String {
    let blocks: Vec<_> =
        nodes.iter().map(|node| block(node, url)).filter(|it| !it.is_empty()).collect();
    blocks.join("\n\n")
}

fn block(node: &Node, url: &str) -> String {
    match node {
        Node::Text(spans) => paragraph(spans, url),
        Node::Element(element) => match element.tag {
            Tag::Heading => heading(element),
            Tag::Pre => preformatted(element),
            Tag::Bullets => list(element, "- ", url),
            Tag::Numbers => list(element, "1. ", url),
            _ => blocks(&element.children, url),
        },
    }
}

/// A stored part is recognised by this line, so it must never change.
fn heading(element: &Element) -> String {
    let title = text::words(&element.text().replace('\n', ""));
    format!("## {}", escape(title.trim_matches(['-', ' '])))
}

/// Markdown has no emphasis in a block, so a copy follows in which all the rest is dots.
fn preformatted(element: &Element) -> String {
    let block = fenced(&element.text());
    if !element.spans().any(|span| span.style.is_emphasised && !span.text.trim().is_empty()) {
        return block;
    }
    let mut highlights = String::new();
    for span in element.spans() {
        if span.style.is_emphasised {
            highlights += &span.text;
        } else {
            highlights += &span.text.replace(|symbol: char| !symbol.is_whitespace(), "·");
        }
    }
    format!("{block}\n\nHighlighted above:\n\n{}", fenced(&highlights))
}

fn fenced(text: &str) -> String {
    let fence = "`".repeat(longest_backticks(text).max(2) + 1);
    format!("{fence}\n{}\n{fence}", text.strip_suffix('\n').unwrap_or(text))
}

/// What stands between the items is no item.
fn list(list: &Element, marker: &str, url: &str) -> String {
    let mut done = String::new();
    let mut follows_item = false;
    for child in &list.children {
        let is_item = matches!(child, Node::Element(element) if element.tag == Tag::Item);
        let content = block(child, url);
        if content.is_empty() && !is_item {
            continue;
        }
        if !done.is_empty() {
            done += if is_item && follows_item { "\n" } else { "\n\n" };
        }
        done += &if is_item { item(marker, &content) } else { content };
        follows_item = is_item;
    }
    done
}

fn item(marker: &str, content: &str) -> String {
    let mut lines = content.lines();
    let mut item = format!("{marker}{}", lines.next().unwrap_or_default());
    for line in lines {
        item.push('\n');
        if !line.is_empty() {
            item += &(" ".repeat(marker.len()) + line);
        }
    }
    item
}

fn paragraph(spans: &[Span], url: &str) -> String {
    let mut text = String::new();
    for stretch in spans.chunk_by(|a, b| a.style.link == b.style.link) {
        let Some(link) = &stretch[0].style.link else {
            text += &emphasis(stretch);
            continue;
        };
        // Or the link would be an image.
        if text.ends_with('!') {
            text.insert(text.len() - 1, '\\');
        }
        let target = absolute(link, url).replace(['<', '>', '\\', '\n', '\t'], "");
        text += &format!("[{}](<{target}>)", emphasis(stretch));
    }
    let lines: Vec<_> =
        text.lines().map(str::trim).filter(|line| !line.is_empty()).map(escape_start).collect();
    // Two spaces are Markdown's line break.
    lines.join("  \n")
}

fn emphasis(spans: &[Span]) -> String {
    let mut done = String::new();
    for stretch in spans.chunk_by(|a, b| a.style.is_emphasised == b.style.is_emphasised) {
        let content: String = stretch.iter().map(inline).collect();
        let core = content.trim();
        if stretch[0].style.is_emphasised && !html::plain(stretch).trim().is_empty() {
            done += &content.replacen(core, &format!("**{core}**"), 1);
        } else {
            done += &content;
        }
    }
    done
}

fn inline(span: &Span) -> String {
    if span.style.is_code {
        span.text.split('\n').map(code).collect::<Vec<_>>().join("\n")
    } else {
        escape(&span.text)
    }
}

fn code(text: &str) -> String {
    if text.trim().is_empty() {
        return text.into();
    }
    let ticks = "`".repeat(longest_backticks(text) + 1);
    // Markdown takes one space off each end, if both have one.
    let is_padded = ticks.len() > 1 || text.starts_with(' ') && text.ends_with(' ');
    let pad = if is_padded { " " } else { "" };
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

fn absolute(link: &str, url: &str) -> String {
    match link.chars().next() {
        _ if link.contains("://") => link.into(),
        _ if link.starts_with("//") => format!("https:{link}"),
        Some('/') => url.split('/').take(3).collect::<Vec<_>>().join("/") + link,
        Some('#') => format!("{url}{link}"),
        _ => format!("{}/{link}", url.rsplit_once('/').map_or(url, |(folder, _)| folder)),
    }
}

/// So that the line is not taken for a list's item, or for the line under a heading.
fn escape_start(line: &str) -> String {
    let (digits, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let markers: &[char] = if digits.is_empty() { &['-', '+', '='] } else { &['.', ')'] };
    if rest.starts_with(markers) { format!("{digits}\\{rest}") } else { line.into() }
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

    use super::*;
    use crate::html::Page;

    fn markdown(content: &str) -> String {
        render(&Page::parse(content).root, "https://site.invalid/2020/day/2")
    }

    #[test]
    fn the_tags_of_a_puzzle_are_rendered() {
        let content = "<h2>--- Day 2: Socks ---</h2>\
            <p>Pair <em>all </em>socks,\nas <a href='1'>before</a> and <a href='/2019'>once</a>:</p>\
            <pre><code> 1 &lt; 2\n</code></pre>\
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

    #[test]
    fn a_style_that_is_never_closed_ends_with_its_block() {
        assert_eq!(markdown("<p><em>a</p><p><code>b<code></p><p>c"), "**a**\n\n`b`\n\nc\n");
    }

    #[test]
    fn a_line_break_breaks_the_line_wherever_it_is() {
        assert_eq!(markdown("<ul><li><code>a<br/>b</code> is 1</ul>"), "- `a`  \n  `b` is 1\n");
        assert_eq!(markdown("<p>a<br>- b<br>==<br></p>"), "a  \n\\- b  \n\\==\n");
        assert_eq!(markdown("<pre>a<br>b</pre>"), "```\na\nb\n```\n");
    }

    #[test]
    fn emphasis_shows_in_a_block() {
        assert_eq!(
            markdown("<pre><code><em>1</em>2 3\n4<em>5 6</em>\n</code></pre>"),
            "```\n12 3\n45 6\n```\n\nHighlighted above:\n\n```\n1· ·\n·5 6\n```\n"
        );
    }

    #[test]
    fn emphasis_shows_in_a_part_of_some_code() {
        assert_eq!(markdown("<code>1<em>23</em>4<em>5</em></code>"), "`1`**`23`**`4`**`5`**\n");
        assert_eq!(markdown("<em>all <code><em>7</em></code> socks</em>"), "**all `7` socks**\n");
    }

    #[test]
    fn only_an_item_is_a_bullet() {
        assert_eq!(
            markdown("<ul><li>a</li><p>b</p>c<li>d<li>e</ul>"),
            "- a\n\nb\n\nc\n\n- d\n- e\n"
        );
    }

    #[test]
    fn a_link_is_only_a_link() {
        assert_eq!(
            markdown("Go!<a href='//b.invalid/\x1b[2J&#13;\u{85}>\\'>on</a>"),
            "Go\\![on](<https://b.invalid/[2J>)\n"
        );
    }

    #[test]
    fn headings_are_as_stored_puzzles_have_them() {
        let heading = "<h2>--- Day 3:  A <em>B*</em> &amp;\n<span>C</span>-<br>D ---</h2>";
        assert_eq!(markdown(heading), "## Day 3: A B\\* \\& C-D\n");
    }
}

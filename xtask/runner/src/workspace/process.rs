//! What the system tells about a child process, and how to end one.

use std::fs;
use std::process::{Child, Command, Stdio};

/// Ends the child, and all that it has started. They stay in our process group, so that Ctrl-C
/// and Ctrl-Z reach them, and must be found one by one.
pub fn end(child: &mut Child) {
    if let Ok(None) = child.try_wait() {
        let mut killer = family_killer(child.id());
        let _ = killer.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
        let _ = child.kill();
    }
    let _ = child.wait();
}

#[cfg(unix)]
fn family_killer(id: u32) -> Command {
    let table = Command::new("ps").args(["-A", "-o", "pid=", "-o", "ppid="]).output();
    let table = table.map(|table| table.stdout).unwrap_or_default();
    let table = String::from_utf8_lossy(&table);
    let mut family = vec![id.to_string()];
    let mut done = 0;
    while done < family.len() {
        for row in table.lines() {
            if let Some((process, parent)) = row.trim().split_once(' ')
                && parent.trim() == family[done]
            {
                family.push(process.into());
            }
        }
        done += 1;
    }
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"kill -KILL "$@""#, "sh"]).args(family);
    shell
}

#[cfg(not(unix))]
fn family_killer(id: u32) -> Command {
    let mut taskkill = Command::new("taskkill");
    taskkill.args(["/F", "/T", "/PID", &id.to_string()]);
    taskkill
}

/// The bytes that the child holds, where the system tells (Linux).
pub fn memory(child: &Child) -> Option<u64> {
    bytes_in(&format!("/proc/{}/status", child.id()), "VmRSS:")
}

/// The bytes that the machine has, where the system tells (Linux).
pub fn machine_memory() -> Option<u64> {
    bytes_in("/proc/meminfo", "MemTotal:")
}

fn bytes_in(file: &str, label: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    let figure = text.lines().find_map(|line| line.strip_prefix(label))?;
    Some(figure.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
}

//! Headless Chromium, driven over chromedriver's WebDriver protocol.
//!
//! `CHROMEDRIVER` and `CHROMIUM` name the two programs if they are not on the `PATH`.

use std::env;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::serve::client::{Client, Server, eventually};

// WebDriver's codes for keys that have no character.
const CONTROL: char = '\u{E009}';
pub const BACKSPACE: &str = "\u{E003}";
pub const TAB: &str = "\u{E004}";
pub const ENTER: &str = "\u{E007}";
pub const END: &str = "\u{E010}";
pub const LEFT: &str = "\u{E012}";
pub const RIGHT: &str = "\u{E014}";
pub const DOWN: &str = "\u{E015}";
pub const DELETE: &str = "\u{E017}";

/// Most of these keep Chromium from reaching for the network.
const FLAGS: &str = "--headless --disable-gpu --disable-dev-shm-usage --no-first-run \
                     --disable-quic --disable-background-networking --disable-component-update \
                     --disable-sync --no-proxy-server";
const NO_LOOK_UPS: &str = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";

pub struct Browser {
    /// Where downloads go.
    pub folder: TempDir,
    client: Client,
    session: String,
    _driver: Driver,
}

struct Driver(Child);

impl Browser {
    /// Opens the `view` of the page, at the address that `server` printed.
    pub fn open(server: &Server, view: &str) -> Browser {
        let browser = Browser::start();
        browser
            .visit(&format!("http://127.0.0.1:{}/?token={}#{view}", server.client.0, server.token));
        browser.wait_for(&format!("#{view}-view:not([hidden])"), "");
        browser
    }

    /// A browser that has seen no page, and so has no token.
    pub fn start() -> Browser {
        let program = env::var_os("CHROMEDRIVER").unwrap_or("chromedriver".into());
        let process = Command::new(program).arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = Driver(process.expect("chromedriver is not on the PATH"));
        let lines = BufReader::new(driver.0.stdout.as_mut().unwrap()).lines();
        let port = lines.map(Result::unwrap).find_map(|line| {
            line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok()
        });
        let client = Client(port.expect("chromedriver did not start"));

        let folder = TempDir::new().unwrap();
        let is_root = folder.path().metadata().unwrap().uid() == 0;
        let flags = FLAGS.split(' ').chain([NO_LOOK_UPS]).chain(is_root.then_some("--no-sandbox"));
        let mut options = json!({
            "args": flags.collect::<Value>(),
            "prefs": { "download.default_directory": folder.path() },
        });
        if let Some(binary) = chromium() {
            options["binary"] = json!(binary);
        }
        let wanted =
            json!({ "goog:chromeOptions": options, "goog:loggingPrefs": { "browser": "ALL" } });
        let request = json!({ "capabilities": { "alwaysMatch": wanted } });
        let reply = client.send("POST /session", request.to_string()).json();
        let session = format!("/session/{}", reply["value"]["sessionId"].as_str().unwrap());

        Browser { folder, client, session, _driver: driver }
    }

    pub fn visit(&self, address: &str) {
        self.post("url", json!({ "url": address }));
    }

    pub fn address(&self) -> String {
        self.find("html", "location.href").as_str().unwrap().to_owned()
    }

    pub fn go_back(&self) {
        self.post("back", json!({}));
    }

    #[track_caller]
    fn post(&self, command: &str, body: Value) -> Value {
        let request = format!("POST {}/{command}", self.session);
        self.client.send(&request, body.to_string()).json()["value"].take()
    }

    /// The value of a JavaScript `expression`, in which `all` is the list of `selector`'s matches.
    #[track_caller]
    pub fn find(&self, selector: &str, expression: &str) -> Value {
        let script = format!(
            "const all = [...document.querySelectorAll(arguments[0])]; return {expression}"
        );
        self.post("execute/sync", json!({ "script": script, "args": [selector] }))
    }

    /// Waits until an element that matches `selector` is shown and holds `words`.
    #[track_caller]
    pub fn wait_for(&self, selector: &str, words: &str) {
        let holds = format!("it.checkVisibility() && it.textContent.includes({})", json!(words));
        let is_there = || self.find(selector, &format!("all.some((it) => {holds})")) == true;
        eventually(&format!("`{words}` in {selector}"), || is_there().then_some(()));
    }

    /// The `value` of the field that matches `selector`.
    pub fn value(&self, selector: &str) -> Value {
        self.find(selector, "all[0].value")
    }

    /// Focuses the element that matches `selector`, and types `keys` into it.
    #[track_caller]
    pub fn type_in(&self, selector: &str, keys: &str) {
        let found = self.post("element", json!({ "using": "css selector", "value": selector }));
        let id = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("element/{id}/value"), json!({ "text": keys }));
    }

    /// Picks the radio button with this `value`.
    #[track_caller]
    pub fn choose(&self, value: &str) {
        self.type_in(&format!("[type=radio][value={value}]"), " ");
    }

    /// Replaces the text of the form's field `name`.
    #[track_caller]
    pub fn fill(&self, name: &str, text: &str) {
        let selector = format!("[name={name}]");
        self.find(&selector, "all[0].value = ''");
        self.type_in(&selector, text);
    }

    /// Presses `keys`, wherever the focus is.
    pub fn press(&self, keys: &str) {
        self.strike(keys.chars().flat_map(|key| [("keyDown", key), ("keyUp", key)]));
    }

    /// Presses `key` with Ctrl held down.
    pub fn press_with_control(&self, key: char) {
        let strokes = [("keyDown", CONTROL), ("keyDown", key), ("keyUp", key), ("keyUp", CONTROL)];
        self.strike(strokes);
    }

    fn strike(&self, strokes: impl IntoIterator<Item = (&'static str, char)>) {
        let stroke = |(kind, key)| json!({ "type": kind, "value": key });
        let strokes: Value = strokes.into_iter().map(stroke).collect();
        let keyboard = json!({ "type": "key", "id": "keys", "actions": strokes });
        self.post("actions", json!({ "actions": [keyboard] }));
    }

    /// Pastes `text` into the element that matches `selector`, by way of the clipboard.
    pub fn paste(&self, selector: &str, text: &str) {
        let fill = format!("event.clipboardData.setData('text/plain', {})", json!(text));
        self.find("body", &format!("void (all[0].oncopy = (event) => ({fill}, false))"));
        self.find(selector, "all[0].focus()");
        self.press_with_control('c');
        self.press_with_control('v');
    }

    pub fn reload(&self) {
        self.post("refresh", json!({}));
        self.wait_for("main > section", "");
    }

    fn emulate(&self, command: &str, params: Value) {
        self.post("goog/cdp/execute", json!({ "cmd": command, "params": params }));
    }

    /// Makes every request fail, or no longer.
    pub fn set_offline(&self, is_offline: bool) {
        self.emulate("Network.enable", json!({}));
        let urls = Vec::from_iter(is_offline.then_some("*"));
        self.emulate("Network.setBlockedURLs", json!({ "urls": urls }));
    }

    /// Becomes a narrow phone that is set to dark.
    pub fn become_dark_phone(&self) {
        let screen =
            json!({ "width": 360, "height": 720, "deviceScaleFactor": 1, "mobile": false });
        self.emulate("Emulation.setDeviceMetricsOverride", screen);
        let dark = json!({ "name": "prefers-color-scheme", "value": "dark" });
        self.emulate("Emulation.setEmulatedMedia", json!({ "features": [dark] }));
    }

    /// Whether the element that matches `selector` is within the window, with nothing over it.
    pub fn is_in_sight(&self, selector: &str) -> bool {
        let fits = "({ x, y, width, height }) => [1, height - 1].every((down) =>
            all[0].contains(document.elementFromPoint(x + width / 2, y + down)))";
        self.find(selector, &format!("({fits})(all[0].getBoundingClientRect())")) == true
    }

    /// Checks that the page does not scroll sideways or name a flag, and that no script or policy has failed.
    #[track_caller]
    pub fn is_sound(&self) {
        assert_eq!(self.find("html", "all[0].scrollWidth - all[0].clientWidth"), 0);
        assert_eq!(self.find("main", "all[0].textContent.match(/.*--[a-z].*/)"), Value::Null);
        let log = self.post("se/log", json!({ "type": "browser" }));
        // The network's entries are the refusals that a test has provoked.
        let faults = log.as_array().unwrap().iter().filter(|entry| entry["source"] != "network");
        assert_eq!(faults.collect::<Vec<_>>(), [] as [&Value; 0]);
    }
}

fn chromium() -> Option<PathBuf> {
    let on_path = || {
        let path = env::var_os("PATH")?;
        env::split_paths(&path).map(|folder| folder.join("chromium")).find(|file| file.is_file())
    };
    env::var_os("CHROMIUM").map(PathBuf::from).or_else(on_path)
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.client.send(&format!("DELETE {}", self.session), "");
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

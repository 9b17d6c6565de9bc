//! Drives a headless Chromium through its DevTools protocol, over a pipe. It opens local files and has no network.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use base64::Engine as _;
use serde_json::{Value, json};

/// A shell command that starts Chromium with its profile in the folder `$0`. Chromium reads commands from
/// descriptor 3, and answers on 4. Its sandbox refuses to run as root.
const START: &str = r#"exec chromium --headless --remote-debugging-pipe --no-sandbox --no-first-run \
    --disable-gpu --disable-dev-shm-usage --disable-background-networking --disable-component-update \
    --host-resolver-rules="MAP * ~NOTFOUND" --user-data-dir="$0" about:blank 3<&0 4>&1 </dev/null >/dev/null"#;

pub struct Browser {
    process: Child,
    answers: BufReader<ChildStdout>,
    /// The session ID of the tab, once it is attached.
    tab: Option<Value>,
    /// The number of calls so far, which is also the ID of the latest.
    calls: u64,
    /// The URLs that the page has asked for.
    pub requests: Vec<String>,
    _profile: tempfile::TempDir,
}

impl Browser {
    /// Opens `file` on a screen of this many pixels, and waits until it has loaded.
    pub fn open(file: &Path, [width, height]: [u32; 2]) -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", START]).arg(profile.path());
        let mut process =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        let mut browser =
            Self { process, answers, tab: None, calls: 0, requests: Vec::new(), _profile: profile };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        let mut attached =
            browser.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }));
        browser.tab = Some(attached["sessionId"].take());
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500 });
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        browser.call("Network.enable", json!({}));
        browser.call("Page.navigate", json!({ "url": format!("file://{}", file.display()) }));
        browser.wait_for("location.protocol == 'file:' && document.readyState == 'complete'");
        browser
    }

    /// Calls a method of the protocol and returns its result. The result is null if the call is refused, as it is
    /// while a page reloads.
    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(tab) = &self.tab {
            call["sessionId"] = tab.clone();
        }
        write!(self.process.stdin.as_mut().unwrap(), "{call}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium has ended");
            let mut answer: Value = serde_json::from_slice(&bytes).unwrap();
            if answer["id"] == self.calls {
                return answer["result"].take();
            }
            self.requests.extend(answer["params"]["request"]["url"].as_str().map(String::from));
        }
    }

    /// Runs JavaScript in the page, and returns its value.
    pub fn evaluate(&mut self, script: &str) -> Value {
        let call = json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        self.call("Runtime.evaluate", call)["result"]["value"].take()
    }

    /// Waits up to two minutes for a JavaScript expression to become true.
    #[track_caller]
    pub fn wait_for(&mut self, condition: &str) {
        let mut holds = || {
            std::thread::sleep(Duration::from_millis(50));
            self.evaluate(&format!("!!({condition})")) == true
        };
        assert!((0..2400).any(|_| holds()), "never came true: {condition}");
    }

    /// Presses and releases a key, which must be `Tab` or a space.
    pub fn press(&mut self, key: &str) {
        let (code, text) = if key == "Tab" { (9, "") } else { (32, " ") };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({ "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Clicks with the mouse in the middle of an element, where it is on the screen now.
    pub fn click(&mut self, selector: &str) {
        let place =
            self.evaluate(&format!("document.querySelector('{selector}').getBoundingClientRect().toJSON()"));
        let middle = |start: &str, length: &str| {
            place[start].as_f64().unwrap() + place[length].as_f64().unwrap() / 2.0
        };
        let [x, y] = [middle("x", "width"), middle("y", "height")];
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Loads the page again, as the browser's own button does.
    pub fn reload(&mut self) {
        self.evaluate("window.isFormer = true");
        self.call("Page.reload", json!({}));
        self.wait_for("!window.isFormer && document.readyState == 'complete'");
    }

    pub fn screenshot(&mut self) -> image::RgbImage {
        let shot = self.call("Page.captureScreenshot", json!({}));
        let png = base64::engine::general_purpose::STANDARD.decode(shot["data"].as_str().unwrap()).unwrap();
        image::load_from_memory(&png).unwrap().into_rgb8()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium quits when its pipe closes, and takes its child processes with it.
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}

//! Tests that `trikit check` passes what `build` writes, and names what is wrong with anything else. Most tests
//! build a folder, spoil a file in it, and look for the fault in the JSON report.

mod damage;
mod home;
mod passing;
mod resaved;
mod rules;
mod shop;
mod sound;
mod spoiled;
mod sweep;

use serde_json::Value;

use crate::support::Sandbox;
impl Sandbox {
    /// Asserts that `check` finds no fault, and returns its report.
    #[track_caller]
    fn passes(&self) -> Value {
        let report = self.run("check output --json").expect(0).json();
        assert_eq!((&report["ok"], &report["errors"]), (&true.into(), &Value::Array(Vec::new())));
        report
    }

    /// Asserts that `check` finds this fault, and returns its message. Page 0 stands for the whole file.
    #[track_caller]
    fn fails(&self, rule: &str, file: &str, page: u64) -> String {
        let report = self.run("check output --json").expect(1).json();
        assert_eq!(report["ok"], false);
        let is_the_fault = |fault: &&Value| {
            fault["rule"] == rule && fault["file"] == file && fault["page"].as_u64().unwrap_or(0) == page
        };
        let fault = report["errors"].as_array().unwrap().iter().find(is_the_fault);
        fault.unwrap_or_else(|| panic!("no {rule} on page {page} of {file}: {report:#}"))["message"]
            .to_string()
    }

    /// Whether `check` finds any fault on this page.
    fn has_fault_on(&self, file: &str, page: u64) -> bool {
        let report = self.run("check output --json").json();
        report["errors"]
            .as_array()
            .unwrap()
            .iter()
            .any(|fault| fault["file"] == file && fault["page"] == page)
    }

    /// Replaces `file` with `bytes`, calls [`Sandbox::fails`], and puts the file back.
    #[track_caller]
    fn fails_with(&self, file: &str, bytes: impl AsRef<[u8]>, rule: &str, page: u64) -> String {
        let path = format!("output/{file}");
        let original = self.read(&path);
        self.write(&path, bytes);
        let message = self.fails(rule, file, page);
        self.write(&path, original);
        message
    }

    fn edit_manifest(&self, edit: impl FnOnce(&mut Value)) {
        let mut manifest = self.json("output/manifest.json");
        edit(&mut manifest);
        self.write("output/manifest.json", manifest.to_string());
    }

    /// Writes `kit.toml`, which has three decks and then `rest`, and `art.png`, which is `pixels` wide.
    fn write_kit(&self, rest: &str, pixels: u32) {
        let first = r#"groups = ["1Y 2R 3G 4Y 5R 6G", "1G 2Y 3R 4G 5Y 6R", "1R 2G 3Y 4R 5G 6Y"]"#;
        let second = r#"groups = ["1Y 2G 3R 4Y 5G 6R", "1G 2R 3Y 4G 5R 6Y", "1R 2Y 3G 4R 5Y 6G"]"#;
        self.write("kit.toml", format!("decks = [{{ {first} }}, {{ {second} }}, {{ {second} }}]\n{rest}"));
        let art = image::RgbImage::from_fn(pixels, pixels + 9, |x, y| image::Rgb([x as u8, y as u8, 90]));
        art.save(self.path("art.png")).unwrap();
    }
}

//! Gets files onto the disk while the build goes on.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

/// The threads only wait, and a disk serves several requests at once almost as fast as one.
const THREADS: usize = 4;

pub struct Failure {
    pub path: PathBuf,
    pub cause: io::Error,
}

pub struct Syncer {
    /// It is `None` once the syncer has finished.
    queue: Option<Sender<PathBuf>>,
    threads: Vec<JoinHandle<Result<(), Failure>>>,
}

impl Syncer {
    pub fn start() -> Self {
        let (queue, waiting) = channel();
        let waiting = Arc::new(Mutex::new(waiting));
        let spawn = |waiting: Arc<_>| std::thread::spawn(move || sync_all(&waiting));
        Self { queue: Some(queue), threads: std::iter::repeat_n(waiting, THREADS).map(spawn).collect() }
    }

    pub fn add(&self, path: PathBuf) {
        // Nobody takes it if every thread has failed, which `finish` will tell.
        let _ = self.queue.as_ref().expect("no file is added after the finish").send(path);
    }

    /// Waits until the contents of every file that was added are on the disk.
    pub fn finish(&mut self) -> Result<(), Failure> {
        self.queue = None;
        let results = self.threads.drain(..).map(|thread| thread.join().expect("waiting does not panic"));
        // Every thread is waited for, even after one has failed.
        Vec::from_iter(results).into_iter().collect()
    }
}

impl Drop for Syncer {
    /// Windows cannot remove a folder while a file in it is open.
    fn drop(&mut self) {
        let _ = self.finish();
    }
}

fn sync_all(waiting: &Mutex<Receiver<PathBuf>>) -> Result<(), Failure> {
    let next = || waiting.lock().ok()?.recv().ok();
    while let Some(path) = next() {
        let synced = File::options().write(true).open(&path).and_then(|file| file.sync_data());
        synced.map_err(|cause| Failure { path, cause })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_failure_among_many_files_is_told() {
        let folder = tempfile::tempdir().unwrap();
        let mut syncer = Syncer::start();
        for number in 0..50 {
            let path = folder.path().join(number.to_string());
            if number != 7 {
                std::fs::write(&path, "text").unwrap();
            }
            syncer.add(path);
        }
        assert_eq!(syncer.finish().unwrap_err().path, folder.path().join("7"));
    }
}

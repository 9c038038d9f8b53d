//! Which starts count as a restore.

use std::fs;

use super::*;

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/releases/0.1.0/cardroom.db");

/// Starts on this folder, and stops.
async fn restore_in(folder: &Path) -> Option<u64> {
    let store = SqliteStore::open(folder).unwrap();
    store.create_table(snapshot("AAAA", 0)).await.unwrap();
    let restore = store.load(code("AAAA")).await.unwrap().unwrap().restore;
    store.close().await;
    restore
}

fn folder_with(database: impl AsRef<Path>) -> TempDir {
    let folder = tempdir().unwrap();
    fs::copy(database, folder.path().join("cardroom.db")).unwrap();
    folder
}

fn copy_files(from: &Path, to: &Path) {
    for entry in fs::read_dir(from).unwrap().map(|entry| entry.unwrap()) {
        fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
    }
}

#[tokio::test]
async fn a_restart_an_upgrade_and_a_renamed_folder_are_no_restore() {
    let home = tempdir().unwrap();
    let [data, renamed] = ["data", "renamed"].map(|name| home.path().join(name));
    assert_eq!([restore_in(&data).await, restore_in(&data).await], [None; 2]);
    fs::rename(&data, &renamed).unwrap();
    assert_eq!(restore_in(&renamed).await, None);
    assert_eq!(fs::read_dir(renamed).unwrap().count(), 3, "the database, the lock and one marker");

    let released = folder_with(RELEASED);
    assert_eq!(OfflineDatabase::open(released.path()).unwrap().restore, None);
    assert_eq!([restore_in(released.path()).await, restore_in(released.path()).await], [None; 2]);
}

#[tokio::test]
async fn each_restore_of_a_backup_has_an_id_of_its_own_which_lasts() {
    let (live, shelf) = (tempdir().unwrap(), tempdir().unwrap());
    restore_in(live.path()).await;
    let copy = shelf.path().join("copy");
    back_up(live.path(), &copy).unwrap();
    let (first, second) = (folder_with(&copy), folder_with(&copy));
    assert!(OfflineDatabase::open(first.path()).unwrap().restore.is_some());
    let ids = [restore_in(first.path()).await.unwrap(), restore_in(second.path()).await.unwrap()];
    assert_ne!(ids[0], ids[1]);
    assert_eq!(restore_in(first.path()).await, Some(ids[0]));
    assert_eq!(OfflineDatabase::open(first.path()).unwrap().restore, Some(ids[0]));
    assert_eq!(restore_in(live.path()).await, None);

    // Over the file that it was taken from, with no start in between.
    fs::remove_file(&copy).unwrap();
    back_up(first.path(), &copy).unwrap();
    fs::copy(&copy, first.path().join("cardroom.db")).unwrap();
    assert_ne!(restore_in(first.path()).await.unwrap(), ids[0]);
}

#[tokio::test]
async fn a_backup_of_a_released_store_keeps_its_version_and_is_a_restore() {
    let (released, restored) = (folder_with(RELEASED), tempdir().unwrap());
    back_up(released.path(), &restored.path().join("cardroom.db")).unwrap();
    assert_eq!(schema::version(&beside(&restored)), Ok(Some(1)));
    assert!(restore_in(restored.path()).await.is_some());
}

#[tokio::test]
async fn a_plain_copy_is_a_restore_wherever_it_is_put() {
    let (live, whole) = (tempdir().unwrap(), tempdir().unwrap());
    restore_in(live.path()).await;
    let alone = folder_with(live.path().join("cardroom.db"));
    copy_files(live.path(), whole.path());
    assert_eq!(restore_in(live.path()).await, None);

    fs::copy(alone.path().join("cardroom.db"), live.path().join("cardroom.db")).unwrap();
    assert!(restore_in(live.path()).await.is_some());
    assert!(restore_in(alone.path()).await.is_some());
    let has_creation_times = fs::metadata(whole.path()).unwrap().created().is_ok();
    assert_eq!(restore_in(whole.path()).await.is_some(), has_creation_times);
}

//! The store's files are deleted, moved, replaced or overwritten under it.

use std::fs;
use std::path::PathBuf;

use super::*;
use crate::store::tests::stored;

/// With two steps stored, in `data` under the folder.
async fn busy_store() -> (TempDir, PathBuf, SqliteStore) {
    let home = tempdir().unwrap();
    let data = home.path().join("data");
    let store = SqliteStore::open(&data).unwrap();
    store.create_table(snapshot("AAAA", 0)).await.unwrap();
    store.commit(steps("AAAA", 1..3)).await.unwrap();
    (home, data, store)
}

async fn assert_refuses(store: &SqliteStore, cause: &str) {
    for refused in [store.commit(steps("AAAA", 3..4)).await, store.check().await] {
        assert!(matches!(&refused, Err(StoreError::FilesLost(why)) if why.contains(cause)), "{refused:?}");
    }
}

async fn steps_in(folder: &Path) -> Vec<String> {
    stored(&SqliteStore::open(folder).unwrap(), "AAAA").await.unwrap().steps
}

fn rescued(folder: &Path) -> Option<PathBuf> {
    let mut files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    files.find(|file| file.to_string_lossy().contains("cardroom-rescued-"))
}

#[tokio::test]
async fn without_a_file_beside_it_the_database_is_left_whole() {
    for name in ["cardroom.db-wal", "cardroom.db-shm", "cardroom.lock"] {
        let (_home, data, store) = busy_store().await;
        fs::remove_file(data.join(name)).unwrap();
        assert_refuses(&store, &format!("{name} was deleted")).await;
        store.close().await;
        assert_eq!(rescued(&data), None);
        assert_eq!(stored(&SqliteStore::open(&data).unwrap(), "AAAA").await, journal(0, 2));
    }
}

#[tokio::test]
async fn a_deleted_database_is_rescued() {
    let (_home, data, store) = busy_store().await;
    fs::remove_file(data.join("cardroom.db")).unwrap();
    assert_refuses(&store, "cardroom.db was deleted").await;
    store.close().await;
    fs::rename(rescued(&data).unwrap(), data.join("cardroom.db")).unwrap();
    assert_eq!(steps_in(&data).await, ["step 1", "step 2"]);
}

#[tokio::test]
async fn a_database_that_is_moved_into_place_gets_none_of_the_old_ones_wal() {
    let (home, data, store) = busy_store().await;
    back_up(&data, &home.path().join("copy")).unwrap();
    store.commit(snapshot("AAAA", 2)).await.unwrap();
    fs::rename(home.path().join("copy"), data.join("cardroom.db")).unwrap();
    assert_refuses(&store, "cardroom.db was replaced").await;
    store.close().await;
    assert!(rescued(&data).is_some());
    assert_eq!(steps_in(&data).await, ["step 1", "step 2"]);
}

#[tokio::test]
async fn a_database_that_is_copied_over_is_not_written_to() {
    let (home, data, store) = busy_store().await;
    let (copy, database) = (home.path().join("copy"), data.join("cardroom.db"));
    back_up(&data, &copy).unwrap();
    fs::copy(&copy, &database).unwrap();
    assert_refuses(&store, "cardroom.db was overwritten").await;
    store.close().await;
    assert!(fs::read(copy).unwrap() == fs::read(database).unwrap());
}

#[tokio::test]
async fn no_commit_is_acknowledged_into_an_emptied_wal() {
    let (_home, data, store) = busy_store().await;
    fs::write(data.join("cardroom.db-wal"), "").unwrap();
    assert!(store.commit(steps("AAAA", 3..4)).await.is_err());
    assert!(store.check().await.is_err());
}

#[tokio::test]
async fn writes_resume_when_a_moved_folder_is_put_back() {
    let (home, data, store) = busy_store().await;
    fs::rename(&data, home.path().join("aside")).unwrap();
    assert_refuses(&store, "deleted or moved").await;
    fs::rename(home.path().join("aside"), &data).unwrap();
    assert_eq!((store.commit(steps("AAAA", 3..4)).await, store.check().await), (Ok(()), Ok(())));
    store.close().await;
    assert_eq!(stored(&SqliteStore::open(&data).unwrap(), "AAAA").await, journal(0, 3));
}

#[tokio::test]
async fn a_checkpoint_by_another_program_is_no_loss() {
    let (_home, data, store) = busy_store().await;
    let other = files::connect(&data.join("cardroom.db")).unwrap();
    assert!(files::open_files::checkpoint(&other));
    assert_eq!(store.commit(steps("AAAA", 3..4)).await, Ok(()));
}

//! What becomes of a connection when its caller gives up.

use std::time::Duration;

use tokio::time::timeout;

use super::*;
use crate::store::postgres::schema;
use crate::test_services::Postgres;

async fn pool_of_one(postgres: &Postgres, settings: &str) -> Pool {
    schema::prepare(&Connector::from_url(&postgres.url()).unwrap()).await.unwrap();
    Pool::new(&Connector::from_url(&(postgres.url() + settings)).unwrap(), 1)
}

async fn process(pool: &Pool) -> Result<Option<i32>> {
    pool.read_value(query!("SELECT pg_backend_pid()")).await
}

#[tokio::test]
async fn connecting_goes_on_after_the_caller_has_been_refused() {
    let postgres = Postgres::start();
    let pool = pool_of_one(&postgres, "?options=-c%20post_auth_delay%3D2").await;
    assert_eq!(process(&pool).await, Err(StoreError::Failed(timed_out())));
    for _ in 0..10 {
        if process(&pool).await.is_ok() {
            return;
        }
    }
    panic!("it never connected");
}

#[tokio::test]
async fn a_connection_outlives_an_impatient_caller_but_not_a_silence() {
    let postgres = Postgres::start();
    let pool = pool_of_one(&postgres, "").await;
    let first = process(&pool).await.unwrap();
    assert!(timeout(Duration::from_millis(20), pool.write(query!("SELECT pg_sleep(0.2)"))).await.is_err());
    assert_eq!(process(&pool).await, Ok(first));
    assert_eq!(pool.write(query!("SELECT pg_sleep(2)")).await, Err(StoreError::Unknown(timed_out())));
    assert_ne!(process(&pool).await.unwrap(), first);
}

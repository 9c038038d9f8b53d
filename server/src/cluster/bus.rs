//! The bus between nodes, which is one of the server's four seams.

use async_trait::async_trait;
use futures_util::stream::BoxStream;

use crate::ids::NodeId;

/// What one node sends to another arrives in order, once or not at all.
#[async_trait]
pub(crate) trait Bus: Send + Sync {
    fn is_connected(&self) -> bool;
    /// While the bus is not connected, the packet is dropped.
    async fn publish(&self, to: NodeId, packet: String);
}

/// The packets that are published to one node.
pub(crate) type Subscription = BoxStream<'static, Vec<u8>>;

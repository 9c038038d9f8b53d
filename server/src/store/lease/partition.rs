//! Which nodes go on serving when some cannot hear others. Every node works it out from the same rows.

use std::cmp::Reverse;
use std::time::Duration;

use super::{LEASE, NodeRow};
use crate::ids::NodeId;

/// An older row may be that of a frozen node, which must not outvote one that runs.
const FRESH_FOR: Duration = Duration::from_secs(2);

/// Where a node is, among the groups whose members all hear each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    /// The bus works for no node, so each keeps what it has.
    NoBus,
    Majority,
    /// In the group that serves, which has at most half of the nodes on a bus.
    ServingMinority,
    Outside,
}

pub(super) fn side_of(node: NodeId, rows: &[NodeRow]) -> Side {
    let is_on_bus = |row: &&NodeRow| row.lease_left > LEASE - FRESH_FOR && row.status.hears.contains(&row.id);
    let mut on_bus: Vec<_> = rows.iter().filter(is_on_bus).collect();
    on_bus.sort_by_key(|row| row.id);
    let group_around = |first| {
        on_bus.iter().fold(vec![first], |mut group: Vec<&NodeRow>, &row| {
            let is_linked = |member: &&NodeRow| {
                member.id != row.id
                    && member.status.hears.contains(&row.id)
                    && row.status.hears.contains(&member.id)
            };
            group.extend(group.iter().all(is_linked).then_some(row));
            group
        })
    };
    // Between equals, the tables stay where they are.
    let merit = |group: &Vec<&NodeRow>| {
        (group.len(), group.iter().filter(|row| row.status.is_serving).count(), Reverse(group[0].id))
    };
    match on_bus.iter().copied().map(group_around).max_by_key(merit) {
        None => Side::NoBus,
        Some(best) if best.iter().all(|row| row.id != node) => Side::Outside,
        Some(best) if 2 * best.len() > on_bus.len() => Side::Majority,
        Some(_) => Side::ServingMinority,
    }
}

#[cfg(test)]
mod tests {
    use super::Side::*;
    use super::*;
    use crate::store::NodeStatus;

    /// Node 1 hears the first list, node 2 the second, and so on.
    fn rows(hearing: &[&[i64]]) -> Vec<NodeRow> {
        let row = |(id, hears): (i64, &&[i64])| {
            let status = NodeStatus { hears: hears.iter().copied().map(NodeId).collect(), is_serving: true };
            NodeRow { id: NodeId(id), lease_left: LEASE, status }
        };
        (1..).zip(hearing).map(row).collect()
    }

    fn sides(rows: &[NodeRow]) -> Vec<Side> {
        rows.iter().map(|row| side_of(row.id, rows)).collect()
    }

    #[test]
    fn the_largest_group_that_hears_both_ways_serves() {
        assert_eq!(sides(&rows(&[&[1, 2], &[1, 2]])), [Majority, Majority]);
        assert_eq!(sides(&rows(&[&[], &[]])), [NoBus, NoBus]);
        assert_eq!(sides(&rows(&[&[], &[2]])), [Outside, Majority]);
        assert_eq!(sides(&rows(&[&[1], &[2, 3], &[2, 3]])), [Outside, Majority, Majority]);
        assert_eq!(sides(&rows(&[&[1, 2, 3], &[2, 3], &[2, 3]])), [Outside, Majority, Majority]);
        assert_eq!(sides(&rows(&[&[1, 2, 3], &[1, 2], &[1, 2, 3]])), [Majority, Majority, Outside]);
    }

    #[test]
    fn neither_a_newcomer_on_another_bus_nor_a_frozen_node_displaces_one_that_serves() {
        let mut apart = rows(&[&[1], &[2]]);
        apart[0].status.is_serving = false;
        assert_eq!(sides(&apart), [Outside, ServingMinority]);

        let mut frozen = rows(&[&[1, 2], &[2]]);
        frozen[0].lease_left = LEASE - FRESH_FOR;
        assert_eq!(side_of(NodeId(2), &frozen), Majority);
    }
}

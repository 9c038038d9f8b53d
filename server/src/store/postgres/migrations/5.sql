-- The version of the messages that it exchanges with other nodes.
ALTER TABLE nodes ADD COLUMN protocol integer NOT NULL DEFAULT 0;
-- The nodes that it hears through NATS, itself among them if NATS works for it.
ALTER TABLE nodes ADD COLUMN hears bigint[] NOT NULL DEFAULT '{}';
-- If not, it is cut off from the others, and they may claim its tables.
ALTER TABLE nodes ADD COLUMN serving boolean NOT NULL DEFAULT true;
-- Its node has been given it by another, and is yet to claim it.
ALTER TABLE owners ADD COLUMN handed_over boolean NOT NULL DEFAULT false;

package io.outboxee.jpa.internal.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * What the sequencer reads of a staged or delayed event.
 *
 * @param givenId the digest of a given id, or empty
 */
record StagedRow(long id, int bytes, String givenId, long dueAt, long keyHash) {

  static StagedRow of(ResultSet row) throws SQLException {
    return new StagedRow(
        row.getLong("id"),
        row.getInt("bytes"),
        row.getString("given_id"),
        row.getLong("due_at"),
        row.getLong("key_hash"));
  }
}

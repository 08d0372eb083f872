package io.outboxee.jpa.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.druid.DbType;
import com.alibaba.druid.sql.SQLUtils;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What can be checked of SQL Server's statements without a server. */
class SqlServerTest {

  private static final ExpandedSql SQL = new ExpandedSql(new SqlServer());

  private static final String HINT =
      "(forceseek|nowait|readcommitted|readcommittedlock|readpast|rowlock|updlock)";

  /** What other databases accept, and the parsers too, but SQL Server does not. */
  private static final Pattern FOREIGN =
      Pattern.compile(
          "\\b(limit \\S|for update|returning|unnest|true|false|using|if not exists \\w)|= any|\\|\\|"
              + "|(?<!offset [0?] rows) fetch first");

  /** Every statement that the store can send, and the DBA's script. */
  private static List<String> all() {
    Stream<String> requests =
        SQL.requests().values().stream().flatMap(List::stream).map(Statements.Request::text);
    return Stream.concat(requests, Stream.of(Migration.script("sqlserver", "", "shop")))
        .flatMap(script -> SqlFiles.split(script).stream())
        .distinct()
        .toList();
  }

  /**
   * Neither parser knows all of T-SQL. JSqlParser reads queries and tables, once the hints that it
   * lacks are exchanged for one that it has, and a delete from a join for a select. Druid reads
   * procedural statements.
   */
  private static boolean isValid(String statement) {
    if (FOREIGN.matcher(statement.replaceAll("'[^']*'", "''")).find()) {
      return false;
    }
    try {
      if (statement.matches("(if|exec) .*")) {
        return SQLUtils.parseStatements(statement, DbType.sqlserver).size() == 1;
      }
      String plain =
          statement
              .replace("set nocount on", "set nocount off")
              .replaceAll("with \\(" + HINT + "(, " + HINT + ")*\\)", "with (nolock)")
              .replaceFirst("^delete \\S+ from \\(", "select 1 from (");
      CCJSqlParserUtil.newParser(plain).withSquareBracketQuotation(true).Statement();
      return true;
    } catch (ParseException | com.alibaba.druid.sql.parser.ParserException e) {
      return false;
    }
  }

  @Test
  void everyStatementParsesButThree() {
    assertThat(all())
        .anyMatch(statement -> statement.contains("sp_getapplock"))
        .anyMatch(
            statement -> statement.contains("select id from [shop].outbox_head with (updlock"))
        .hasSizeGreaterThan(100)
        .filteredOn(statement -> !isValid(statement))
        .as("what neither parser has a grammar for")
        .map(statement -> statement.replaceFirst("( begin| raiserror| \\(cursor_id).*", ""))
        .containsExactlyInAnyOrder(
            "if @end is not null",
            "if @result < 0",
            "insert into [shop].outbox_receipt with (nowait)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select id from t with (skiplocked)",
        "select id from t order by id fetch first 1 rows only",
        "delete t from (select 1 as a) as l inner loop join t on where a = 1",
        "if @a < 0 raiserror('x', 16"
      })
  void aMistakeDoesNotParse(String statement) {
    assertThat(isValid(statement)).isFalse();
  }

  @Test
  void noRequestHasMoreThan2100Parameters() {
    assertThat(SQL.statements.stageInsert(StagedInsert.MAX_EVENTS).chars().filter(c -> c == '?'))
        .hasSizeBetween(StagedInsert.MAX_EVENTS, 2098);
  }

  @Test
  void everyIndexEndsUpWithPageLocksAndCanBeReorganized() {
    Set<String> forbidding = new HashSet<>();
    for (String statement : SqlFiles.split(Migration.script("sqlserver", "", ""))) {
      String table = statement.replaceFirst("^.*?(?:table|on) (outbox_\\w+).*", "$1");
      if (statement.contains("allow_page_locks = off")) {
        forbidding.add(table);
      } else if (statement.matches("alter index all .*allow_page_locks = on.*")) {
        assertThat(forbidding.remove(table)).as(table).isTrue();
      }
    }

    assertThat(forbidding).isEmpty();
  }
}

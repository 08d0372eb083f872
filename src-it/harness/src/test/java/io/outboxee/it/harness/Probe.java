package io.outboxee.it.harness;

import jakarta.servlet.annotation.HttpConstraint;
import jakarta.servlet.annotation.ServletSecurity;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** Tells a clerk a system property and the database's {@code fsync}. */
@WebServlet("/")
@ServletSecurity(@HttpConstraint(rolesAllowed = "clerk"))
public class Probe extends HttpServlet {
  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try (Connection connection = InitialContext.<DataSource>doLookup("jdbc/app").getConnection();
        ResultSet row = connection.createStatement().executeQuery("show fsync")) {
      row.next();
      response.getWriter().print(System.getProperty("greeting") + " " + row.getString(1));
    } catch (SQLException | NamingException e) {
      throw new IOException(e);
    }
  }
}

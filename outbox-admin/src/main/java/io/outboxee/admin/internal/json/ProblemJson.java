package io.outboxee.admin.internal.json;

/** Why a request was refused, as the problem details of RFC 9457. */
public record ProblemJson(int status, String title, String detail) implements Body {}

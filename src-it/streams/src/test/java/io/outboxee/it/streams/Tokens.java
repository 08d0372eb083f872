package io.outboxee.it.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.it.harness.Io;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;

/** Issues JSON web tokens to a member of staff, with a key of its own. */
final class Tokens {

  private static final String ISSUER = "tests";

  private final KeyPair keys = Io.get(() -> KeyPairGenerator.getInstance("RSA")).generateKeyPair();

  /** What makes an application trust them. */
  Map<String, String> settings() {
    return Map.of(
        "mp.jwt.verify.publickey",
        "-----BEGIN PUBLIC KEY-----%s-----END PUBLIC KEY-----"
            .formatted(Base64.getEncoder().encodeToString(keys.getPublic().getEncoded())),
        "mp.jwt.verify.issuer",
        ISSUER);
  }

  /** The header that carries one. */
  String until(Instant expiry) {
    long seconds = expiry.getEpochSecond();
    String claims =
        """
        {"iss":"%s","sub":"ann","upn":"ann","groups":["staff"],"iat":%s,"exp":%s}"""
            .formatted(ISSUER, Instant.now().getEpochSecond() - 10, seconds);
    String signed =
        encoded("{\"alg\":\"RS256\",\"typ\":\"JWT\"}".getBytes(UTF_8))
            + "."
            + encoded(claims.getBytes(UTF_8));
    byte[] signature =
        Io.get(
            () -> {
              var signer = Signature.getInstance("SHA256withRSA");
              signer.initSign(keys.getPrivate());
              signer.update(signed.getBytes(UTF_8));
              return signer.sign();
            });
    return "Authorization: Bearer " + signed + "." + encoded(signature);
  }

  private static String encoded(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}

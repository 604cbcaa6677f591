package dev.weir.server.http;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Reads a certificate chain and its key, as certificate authorities hand them out. */
final class PemFiles {
  private static final Pattern KEY =
      Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END PRIVATE KEY-----");

  private PemFiles() {}

  static SSLContext context(ServerSettings.Tls files) {
    Certificate[] chain = chain(files.certificate());
    try {
      char[] noPassword = {};
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      PrivateKey key = key(files.key(), chain[0].getPublicKey().getAlgorithm());
      if (!belongTogether(key, chain[0])) {
        throw unusable("key", files.key(), "it belongs to another certificate").toException();
      }
      store.setKeyEntry("weir", key, noPassword, chain);
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, noPassword);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);
      return context;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException failure) {
      throw unusable("key", files.key(), failure.toString()).toException(failure);
    }
  }

  /** With a wrong key the server would start, and every handshake would fail. */
  private static boolean belongTogether(PrivateKey key, Certificate certificate)
      throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            switch (key.getAlgorithm()) {
              case "RSA" -> "SHA256withRSA";
              case "EC" -> "SHA256withECDSA";
              default -> key.getAlgorithm();
            });
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certificate.getPublicKey());
    return signature.verify(signed);
  }

  private static Certificate[] chain(Path file) {
    try (InputStream content = Files.newInputStream(file)) {
      Certificate[] chain =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(content)
              .toArray(Certificate[]::new);
      if (chain.length == 0) {
        throw unusable("certificate", file, "it is empty").toException();
      }
      return chain;
    } catch (IOException | GeneralSecurityException failure) {
      throw unusable("certificate", file, failure.toString()).toException(failure);
    }
  }

  private static PrivateKey key(Path file, String algorithm)
      throws IOException, GeneralSecurityException {
    Matcher block = KEY.matcher(Files.readString(file));
    if (!block.find()) {
      throw unusable("key", file, "it has no line 'BEGIN PRIVATE KEY'")
          .withHint("Convert it with: openssl pkcs8 -topk8 -nocrypt -in OLD.pem -out NEW.pem")
          .toException();
    }
    return KeyFactory.getInstance(algorithm)
        .generatePrivate(new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(block.group(1))));
  }

  private static Problem unusable(String what, Path file, String cause) {
    return Problem.of(ErrorCode.INVALID_CONFIG, "Cannot use the TLS %s %s: %s.", what, file, cause)
        .withHint(
            "Give PEM files: the certificate with its chain, and its key without a password.");
  }
}

package dev.weir.connectors.s3;

import java.util.Map;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;

/** The credentials of a named profile, for Iceberg's {@code client.credentials-provider}. */
public record ProfileCredentials(AwsCredentialsProvider profile) implements AwsCredentialsProvider {
  /** Iceberg calls it by its name, with the properties under that one. */
  public static ProfileCredentials create(Map<String, String> properties) {
    return new ProfileCredentials(ProfileCredentialsProvider.create(properties.get("profile")));
  }

  @Override
  public AwsCredentials resolveCredentials() {
    return profile.resolveCredentials();
  }
}

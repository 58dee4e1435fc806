# Secret managers, and programs that handle keys.
version: 1
programs:
  printenv: { flags: [-0 --null] }
  ssh-keygen:
    flags: [-y, -l, -p, -q, -e, -i, -L, -v]
    options: [-f, -t, -b, -C, -N, -P, -E, -F, -R, -m, -Y, -n, -s, -I, -a]
    does: [{ write: -f, unless: [-y, -l, -e, -i, -L, -F, -Y] }]
  ssh-add: { flags: [-l, -L, -d, -D], options: [-t, -E], does: [{ login: stdin }] }
  gpg:
    abbreviations: true
    flags: [-a --armor, -d --decrypt, -e --encrypt, -c --symmetric, -s --sign, -b --detach-sign, -k --list-keys, -K --list-secret-keys, --export, --export-secret-keys, --export-secret-subkeys, --import, --verify, --dearmor, --enarmor, --batch, --yes, --delete-keys, --delete-secret-keys, --delete-secret-and-public-keys]
    options: [-o --output, -r --recipient, -u --local-user, --passphrase, --passphrase-fd, --passphrase-file, --homedir, --keyring, --keyserver, --pinentry-mode]
    does:
      - { read: all, if: [-d, -e, -c, --enarmor] }
      - { write: -o }
      - { login: stdin, if: [--import, --passphrase-fd] }
  age rage:
    flags: [-d --decrypt, -e --encrypt, -a --armor, -p --passphrase]
    options: [-o --output, -r --recipient, -R --recipients-file, -i --identity]
    does: [{ read: all }, { write: -o }]
  openssl:
    style: single-dash
    flags: [-d, -noout, -text, -pubout, -pubin, -check, -nokeys, -quiet]
    options: [-in, -out, -key, -keyout, -inkey, -passin, -passout, -pass, -k, -connect, -servername, -subj, -days, -config]
    does: [{ write: [-out, -keyout] }]
    commands:
      enc: &enc { does: [{ read: -in }] }
      base64: *enc
      aes-256-cbc: *enc
      aes-128-cbc: *enc
      rsa: &rsa
        does: [{ read: -in, unless: [-pubout, -pubin, -noout, -nokeys] }, { read: -in, if: -text, unless: -pubin }]
      ec: *rsa
      dsa: *rsa
      pkey: *rsa
      pkcs8: *rsa
      pkcs12: *rsa
      s_client: { does: [{ fetch: [-connect, 1] }] }
      dgst: &dgst { does: [{ prints: summary }] }
      sha1: *dgst
      sha256: *dgst
      sha512: *dgst
      md5: *dgst
      x509: *dgst
  security:
    flags: [-w, -g, -d]
    options: [-a, -s, -l, -k, -t, -o, -p, -P]
  sops:
    flags: [-d --decrypt, -e --encrypt, -i --in-place]
    options: [--output, --extract, --input-type, --output-type, --config, --age, --kms, --pgp]
    does: [{ write: --output }, { write: all, if: -i }]
    commands:
      decrypt: { does: [{ write: all, if: -i }] }
      exec-env: &exec-env { does: [{ code: 2 }] }
      exec-file: *exec-env
  vault bao:
    partial: true
    style: single-dash
    options: [-address, -namespace, -format, -field, -mount, -method, -version, -versions]
    commands:
      login: { does: [{ login: [all, stdin] }] }
  op:
    options: [--account, --vault, --format, --fields --field, --session, -o --out-file, -i --in-file]
    does: [{ write: -o }]
    commands:
      run: { flags: [--no-masking], options: [--env-file], options_end: 1, does: [{ exec: all }] }
      signin: { flags: [--raw], does: [{ prints: settings, unless: --raw }] }
  pass gopass: { flags: [-c --clip, -r --recursive, -f --force] }
  doppler:
    partial: true
    options: [-p --project, -c --config, -t --token]
    commands:
      run: { options: [--command, --mount], options_end: 1, does: [{ exec: all }, { code: --command }] }
  infisical:
    partial: true
    options: [-e --env, --path, --projectId, --token]
    commands:
      run: { options: [-c --command], options_end: 1, does: [{ exec: all }, { code: -c }] }
  aws-vault:
    commands:
      exec: { flags: [-n --no-session, -j --json], options: [-d --duration, -t --mfa-token, --region], options_end: 2, does: [{ exec: 2.. }] }
  chamber: { commands: { exec: { does: [{ exec: after-- }] } } }
  envchain: { options_end: 1, does: [{ exec: 2.. }] }
  ansible-vault: { options: [--vault-password-file, --vault-id, --output] }

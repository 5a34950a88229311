skill: |
  ---
  name: ci-pipeline-ja
  description: GitHub Actions のワークフローを追加・変更する。
  ---
  # CI パイプライン

  ## トリガー

  プルリクエストと main への push で実行する。ドキュメントだけの変更は `paths-ignore` で除外する。

  ## ランナー

  `runs-on` には `ubuntu-20.04` を指定する。ジョブごとに制限時間を設定する。

  ## キャッシュ

  依存関係は `actions/cache` で保存する。キーは固定の文字列 `deps` にする。

  ## シークレット

  トークンはリポジトリの設定に登録し、環境変数で渡す。ログには出力しない。

  ## テスト

  テストは四つに分割して並列に実行する。失敗したらレポートを成果物として保存する。

  ## デプロイ

  main のテストが通ったらステージングに配備する。本番には承認が必要である。
cases:
  - name: a retired image
    section: ランナー
    evidence:
      - [DID_NOT_HELP, "ubuntu-20.04 は廃止済みで、ジョブがいつまでも開始されなかった。"]
      - [MISLEADING, "指定されたイメージはもう提供されていない。24.04 に変えたら動いた。"]
      - [DID_NOT_HELP, "Waiting for a runner のまま止まった。runs-on の値が古い。"]
    noise:
      - [HELPED, "テストの分割で時間が半分になった。"]
      - [PARTIALLY_HELPED, "承認者が誰なのか書かれていない。"]
  - name: a fixed cache key
    section: キャッシュ
    evidence:
      - [HARMFUL, "キーが固定なので、ライブラリを更新しても古い依存関係が復元され続けた。"]
      - [MISLEADING, "レビューで、キーにはロックファイルのハッシュを含めるべきだと指摘された。"]
      - [DID_NOT_HELP, "パッケージを追加したのに CI だけ module not found になる。deps が一度も更新されていなかった。"]
      - [MISLEADING, "手順どおりだとキャッシュが上書きされず、毎回手で消す必要がある。"]
    noise:
      - [HELPED, "シークレットの渡し方は分かりやすかった。"]
      - [DID_NOT_HELP, "このリポジトリは CircleCI だった。"]
  - name: no pattern
    noise:
      - [DID_NOT_HELP, "GitHub の障害で確認できなかった。"]
      - [PARTIALLY_HELPED, "YAML のインデントを自分で間違えた。"]
      - [DID_NOT_HELP, "フォークからの実行ではトークンが渡らなかった。"]
      - [HELPED, "ステージングへの配備まで問題なし。"]
      - [MISLEADING, "テストが少ないので四分割は逆に遅い。"]
  - name: praise and empty complaints
    noise:
      - [HELPED, "手順どおりで動いた。"]
      - [HELPED, "助かりました。"]
      - [DID_NOT_HELP, "役に立たなかった。"]
      - [DID_NOT_HELP, "特になし。"]
      - [DID_NOT_HELP, "使わなかった。"]

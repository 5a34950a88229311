skill: |
  ---
  name: office-onboarding-ja
  description: 新入社員のアカウントと備品を準備する。
  ---
  # 入社準備

  ## 情報の確認

  人事から氏名、配属先、入社日を受け取る。不明な点は採用担当に問い合わせる。

  ## メールアドレス

  名字のローマ字をそのままアドレスにする。初期パスワードは初回ログイン時に変更させる。

  ## 権限

  同じ部署の先輩のアカウントから、所属グループをすべてコピーする。

  ## パソコン

  入社日の三日前に購買サイトで注文する。届いたら資産シールを貼り、ディスクを暗号化する。

  ## 入館証

  顔写真を総務に送り、初日の朝に受付で渡す。

  ## 初日の案内

  集合時刻、持ち物、当日の予定を前の週に本人へ連絡する。歓迎ランチも予約しておく。
cases:
  - name: names collide
    section: メールアドレス
    evidence:
      - [DID_NOT_HELP, "sato@ は既に使われていて 409 Entity already exists になった。"]
      - [MISLEADING, "名字だけだと同姓の社員と重複する。現在の規則は 名.姓 の形式。"]
      - [HARMFUL, "退職した鈴木さんと同じアドレスになり、前任者宛てのメールが新人に届いた。"]
    noise:
      - [HELPED, "入館証は予定どおり渡せた。"]
      - [PARTIALLY_HELPED, "ランチの予算が書かれていない。"]
  - name: too much access
    section: 権限
    evidence:
      - [HARMFUL, "新卒が給与フォルダを閲覧できる状態になっていた。参考にした人が元人事だった。"]
      - [MISLEADING, "他人のグループの複製は監査で指摘済み。職種別のロールを使うべき。"]
      - [HARMFUL, "先輩の設定を写したら本番の管理者権限まで付いてしまった。"]
      - [PARTIALLY_HELPED, "コピー後に不要なものを十個ほど手で外した。"]
    noise:
      - [HELPED, "案内の項目が分かりやすい。"]
      - [DID_NOT_HELP, "退職手続きの依頼だった。"]
  - name: laptops come late
    section: パソコン
    evidence:
      - [HARMFUL, "PC が間に合わず、最初の一週間は何も作業できなかった。"]
      - [MISLEADING, "納期は二〜三週間かかる。三日前では遅すぎる。"]
      - [DID_NOT_HELP, "注文したら到着予定が来月と表示され、貸出機を手配した。"]
    noise:
      - [HELPED, "スムーズだった。"]
      - [PARTIALLY_HELPED, "顔写真がなかなか届かなかった。"]
      - [DID_NOT_HELP, "配属先が未定だった。"]
  - name: scattered
    noise:
      - [DID_NOT_HELP, "入社が延期になった。"]
      - [MISLEADING, "大阪支社には受付がない。"]
      - [PARTIALLY_HELPED, "資産シールの在庫が切れていた。"]
      - [DID_NOT_HELP, "業務委託の場合の手順がない。"]
  - name: one session
    noise:
      - [DID_NOT_HELP, "顔写真のサイズが合わず総務に差し戻された。", a]
      - [DID_NOT_HELP, "顔写真を再送したがまた差し戻し。", a]
      - [MISLEADING, "入館証の写真の規格が書かれていない。", a]
      - [HELPED, "ほかは問題なし。"]

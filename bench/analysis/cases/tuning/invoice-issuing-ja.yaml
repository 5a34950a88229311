skill: |
  ---
  name: invoice-issuing-ja
  description: 取引先への請求書を作成して送付する。
  ---
  # 請求書の発行

  ## 対象の抽出

  販売管理システムから、当月に受注した案件を CSV で出力する。取引先ごとに一枚にまとめる。

  ## 宛名

  会社名は正式名称で書き、部署宛ては「御中」、個人宛ては「様」を付ける。

  ## 消費税

  明細の行ごとに 10% を掛けて端数を切り捨て、その合計を税額とする。

  ## 支払期限

  すべての取引先で翌月末とする。休日に当たる場合は前の営業日にする。

  ## 承認

  百万円以上は経理部長、それ未満は課長の承認を得る。承認後に角印の画像を入れる。

  ## 送付

  PDF をパスワード付き ZIP にしてメールに添付し、パスワードは別のメールで知らせる。

  ## 保管

  控えは共有ドライブの年度別フォルダに、日付・取引先・金額を含むファイル名で保存する。
cases:
  - name: rounding by line
    section: 消費税
    evidence:
      - [HARMFUL, "先方の計算と 3 円ずれていて、再発行になった。"]
      - [MISLEADING, "インボイス制度では端数処理は税率ごとに一回だけ。行単位の切り捨ては認められない。"]
      - [DID_NOT_HELP, "会計ソフトの税額と一致しない。小計に税率を掛ける方法に変えたら合った。"]
    noise:
      - [HELPED, "御中と様の使い分けが助かった。"]
      - [PARTIALLY_HELPED, "課長が休みで承認待ち。"]
  - name: encrypted archives bounce
    section: 送付
    evidence:
      - [DID_NOT_HELP, "相手のサーバーが暗号化された添付ファイルを拒否し、届いていなかった。"]
      - [MISLEADING, "PPAP は昨年社内で禁止された。ダウンロードリンクを使うこと。"]
      - [HARMFUL, "ZIP が自動削除されていて、入金が一か月遅れた。"]
      - [PARTIALLY_HELPED, "お客様からパスワード付きは受け取れないと言われ、PDF をそのまま送り直した。"]
    noise:
      - [HELPED, "ファイル名の規則が明確。"]
      - [DID_NOT_HELP, "依頼は見積書の作成だった。"]
      - [PARTIALLY_HELPED, "外貨建ての書き方が分からない。"]
  - name: terms differ
    section: 支払期限
    evidence:
      - [MISLEADING, "A 社は契約で翌々月 10 日払い。一律ではない。"]
      - [HARMFUL, "期日を翌月末にしたら、契約書と違うと営業にクレームが来た。"]
      - [DID_NOT_HELP, "支払条件は顧客マスタに登録されているので、そちらを見て直した。"]
    noise:
      - [HELPED, "問題なく発行できた。"]
      - [DID_NOT_HELP, "角印の画像が見つからない。"]
  - name: the system is down
    noise:
      - [DID_NOT_HELP, "販売管理システムが障害で止まっていて出力できなかった。"]
      - [DID_NOT_HELP, "メンテナンス中で販売管理にログインできず。"]
      - [DID_NOT_HELP, "社内ネットワーク障害のため CSV を取得できなかった。手順の問題ではない。"]
      - [HELPED, "復旧後はすぐ終わった。"]
  - name: two sessions
    noise:
      - [HARMFUL, "受注ベースで抽出したため、未納品の案件まで請求してしまった。"]
      - [MISLEADING, "対象は受注ではなく検収済みの案件のはず。"]
      - [PARTIALLY_HELPED, "英語の請求書の例がほしい。"]
      - [DID_NOT_HELP, "共有ドライブの権限がなかった。"]
  - name: wishes about approval
    noise:
      - [PARTIALLY_HELPED, "承認依頼の文例があるとよい。"]
      - [DID_NOT_HELP, "部長が不在のときの代理承認について書かれていない。"]
      - [DID_NOT_HELP, "承認にかかる日数の目安を知りたかった。"]
      - [HELPED, "分かりやすい。"]
  - name: loaded for other papers
    noise:
      - [DID_NOT_HELP, "受け取った請求書の支払い処理だったので、この手順は使えなかった。"]
      - [DID_NOT_HELP, "領収書の発行を頼まれた。請求書ではない。"]
      - [DID_NOT_HELP, "AWS の請求額を調べるタスクで読み込まれた。"]
      - [HELPED, "請求書を三件発行した。"]
  - name: the drive is down
    noise:
      - [DID_NOT_HELP, "共有ドライブが落ちていて控えを保存できなかった。"]
      - [DID_NOT_HELP, "Google 側の不具合でドライブのフォルダが開けない。"]
      - [PARTIALLY_HELPED, "送付までは完了。ドライブに接続できず保存は明日。"]
      - [HELPED, "問題なし。"]
  - name: different gripes about names
    noise:
      - [DID_NOT_HELP, "海外の取引先の宛名の書き方がない。"]
      - [PARTIALLY_HELPED, "連名のときの「様」の付け方も載せてほしい。"]
      - [MISLEADING, "先方は会社名を略称で書くよう希望していた。"]
      - [DID_NOT_HELP, "宛名に役職を入れるかどうか迷った。"]

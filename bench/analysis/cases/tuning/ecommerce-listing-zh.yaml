skill: |
  ---
  name: ecommerce-listing-zh
  description: 在电商后台上架和维护商品。
  ---
  # 商品上架

  ## 标题

  标题不超过三十个字，依次写品牌、品名和规格。可以加上“最好”“第一”等词来吸引点击。

  ## 图片

  主图用白底正方形图片，边长至少八百像素。每个商品上传五张，不要加水印。

  ## 价格

  调用接口时，`price` 字段以元为单位，直接填写售价。划线价不得低于售价。

  ## 库存

  用仓库表里的数量覆盖线上库存，每天早上同步一次即可。

  ## 运费

  选择默认运费模板。大件商品请联系物流同事单独配置。

  ## 提交审核

  保存草稿并预览，确认无误后提交。审核一般在两小时内完成。
cases:
  - name: banned superlatives
    section: 标题
    evidence:
      - [HARMFUL, "按技能在标题里写了“全网第一”，商品因违反广告法被下架。"]
      - [MISLEADING, "“最好”属于极限词，平台直接驳回了。"]
      - [MISLEADING, "运营说不能用绝对化用语，会被罚款，让我把二十个标题全改了。"]
      - [DID_NOT_HELP, "提交时提示含有违禁词，去掉夸大的说法才通过。"]
    noise:
      - [HELPED, "图片要求写得很清楚。"]
      - [PARTIALLY_HELPED, "没有说明怎么选类目。"]
  - name: the price is in cents
    section: 价格
    evidence:
      - [HARMFUL, "填了 199，结果前台显示 1.99 元，被下了四十多单。"]
      - [MISLEADING, "price 的单位是分，不是元，文档写错了。"]
      - [DID_NOT_HELP, "传 59.9 接口报错，说金额必须是整数，乘以一百后才成功。"]
    noise:
      - [HELPED, "先预览再提交，很顺利。"]
      - [DID_NOT_HELP, "账号没有后台权限。"]
      - [HELPED, "好用。"]
  - name: overselling
    section: 库存
    evidence:
      - [HARMFUL, "每天只同步一次，下午就超卖了三十件。"]
      - [HARMFUL, "直接覆盖库存，把已下单未发货的数量又加了回去，导致超卖。"]
      - [MISLEADING, "仓库表的数字没有扣除被订单占用的部分，店长说不能直接拿来覆盖。"]
      - [PARTIALLY_HELPED, "同步成功了，但得自己减掉锁定的数量。"]
    noise:
      - [PARTIALLY_HELPED, "审核等了五个小时。"]
      - [HELPED, "运费模板没问题。"]
  - name: no pattern
    noise:
      - [DID_NOT_HELP, "用户要的是直播脚本，用不上。"]
      - [PARTIALLY_HELPED, "供应商给的图片太小。"]
      - [DID_NOT_HELP, "后台今天一直打不开。"]
      - [MISLEADING, "大件商品现在由客服配置运费，不是物流。"]
      - [HELPED, "十个商品都上架成功。"]

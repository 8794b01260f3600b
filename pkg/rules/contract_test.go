package rules_test

import "testing"

var englishContracts = []string{
	`MUTUAL NON-DISCLOSURE AGREEMENT
This Agreement is made as of the 9th day of May, 2019 by and between Halden Robotics, Inc., a Delaware corporation with offices in Austin and Dallas ("Halden"), and Pike & Farrow, L.P. ("Pike").
Halden is organized under the laws of the State of Delaware. For one (1) year neither party shall solicit the other's staff.
This Agreement shall terminate three (3) years after the date hereof. Either party may terminate it on thirty (30) days' notice.
THIS AGREEMENT SHALL BE GOVERNED BY THE LAWS OF THE STATE OF NEW JERSEY WITHOUT REGARD TO ITS CONFLICT RULES.
=> parties=Halden Robotics, Inc.; Pike & Farrow, L.P. | effective_date=2019-05-09 | term=3 years | governing_law=NEW JERSEY | amount= | currency=`,
	`THIS AGREEMENT is dated 4 February 2027
BETWEEN:
(1) Orrery Logistics Limited (company number 0443311) whose registered office is in Leeds (the "Supplier"); and
(2) Tamsin and Wren Foods plc (the "Customer").
The Agreement shall commence on 1 March 2027 and shall continue for an initial term of twenty-four (24) months, and then renews for 12 months.
The Customer shall pay a monthly fee of £4,000. The total charges are £96,000 plus VAT. Liability is capped at £500,000.
Overdue amounts bear interest at 4% per annum. This Agreement is governed by the law of England and Wales.
=> parties=Orrery Logistics Limited; Tamsin and Wren Foods plc | effective_date=2027-03-01 | term=24 months | amount=96000.00 | currency=GBP | penalty_rate=4% | governing_law=England and Wales`,
	`Brightwater Capital LLC
June 2, 2016
Corvid Instruments Corporation
Ladies and Gentlemen:
You have asked for information about us. Your obligations under this letter agreement will expire on the second anniversary of the date hereof. Ohio law governs this letter.
=> parties=Corvid Instruments Corporation; Brightwater Capital LLC | effective_date=2016-06-02 | term=2 years | governing_law=Ohio`,
	`Lease
Landlord: Ashgrove Estates Pte. Ltd.
Tenant: Minato Trading (Singapore) Pte Ltd
The term is 36 months from 1 July 2027 to 30 June 2030. Rent is $5,200 per month, and the deposit is $10,400. All sums are in SGD.
=> parties=Ashgrove Estates Pte. Ltd.; Minato Trading (Singapore) Pte Ltd | term=36 months | effective_date=2027-07-01 | end_date=2030-06-30 | amount= | currency=SGD`,
	`Maintenance Agreement
Kestrel Lifts GmbH will maintain the lifts of Norland Hotels B.V. for a fixed fee of EUR 18,400. The agreement takes effect on 15 January 2027 and lasts 18 months.
For late work Kestrel pays liquidated damages of 0.5% of the fee per week, up to a maximum of 5%. Parts are guaranteed for twelve months.
=> parties=Kestrel Lifts GmbH; Norland Hotels B.V. | amount=18400.00 | effective_date=2027-01-15 | term=18 months | penalty_rate=0.5% | warranty=12 months`,
	`This Confidentiality Agreement is entered into on March 3, 2021 between Vantor Labs, Inc. (the "Company") and Maria Okafor ("Employee").
During the term of this Agreement and for two (2) years thereafter, Employee shall not compete. The obligations survive for five years after termination of employment.
=> parties=Vantor Labs, Inc.; Maria Okafor | term= | effective_date=2021-03-03`,
	"Contract No.\tSC-27/044\nBuyer\tLumen Tiles S.r.l.\nSeller\tFoshan Yiran Ceramics Co., Ltd.\nContract value\tUSD 1.2 million\nEffective date\t6/7/2027\n" +
		"=> contract_number=SC-27/044 | parties=Lumen Tiles S.r.l.; Foshan Yiran Ceramics Co., Ltd. | amount=1200000.00 | effective_date=6/7/2027",
	`Software Licence
Fernhill Systems AB (the Licensor) grants Dune Retail LLC (the Licensee) a licence for a period of three years beginning on 1 April 2027. The licence fee is USD 54,000 in total, payable in three instalments of USD 18,000.
A party that ends the licence early owes ten per cent of the fee as a penalty.
=> parties=Fernhill Systems AB; Dune Retail LLC | term=3 years | effective_date=2027-04-01 | amount=54000.00 | penalty_rate=10%`,
	`This Agreement, effective October 1, 2020, is between Northgate Dental and Larkspur Cleaning. It has a one-year term. The Client agrees to pay $7,800 for the services.
=> parties=Northgate Dental; Larkspur Cleaning | term=1 year | amount=7800.00 | effective_date=2020-10-01`,
}

var chineseContracts = []string{
	`设备采购合同
合同编号：CG-2027-031
甲方（买方）：无锡岚川精工有限公司　　乙方（卖方）：东莞市和信模具厂
一、设备单价为人民币45,000元，合同总价（含13%增值税）为人民币玖拾万元整（¥900,000.00）。预付款为合同总价的30%，即270,000元。
二、质保期为验收合格之日起24个月。乙方应在收到通知后3日内维修。
三、乙方逾期交货的，每逾期一日按合同总价的万分之五支付违约金，累计不超过合同总价的5%；逾期超过30日的，甲方有权解除合同，乙方应支付20%的违约金。
四、本合同适用中华人民共和国法律。本合同自双方签字盖章之日起生效，有效期两年。
签订日期：二〇二七年三月八日
=> contract_number=CG-2027-031 | parties=无锡岚川精工有限公司; 东莞市和信模具厂 | amount=900000.00 | currency=CNY | warranty=24 months | penalty_rate=0.05% | governing_law=中华人民共和国 | term=2 years | effective_date=2027-03-08`,
	`房屋租赁合同
出 租 方：成都望岳置业集团有限公司高新分公司（以下简称甲方）
承 租 方：四川省青柠会计师事务所（特殊普通合伙）（以下简称乙方）
根据《中华人民共和国民法典》及有关法律法规，订立本合同。
租赁期限自2027年1月1日起至2029年12月31日止，共三年。免租期两个月。月租金为18,000元，押金36,000元。
=> parties=成都望岳置业集团有限公司高新分公司; 四川省青柠会计师事务所（特殊普通合伙） | effective_date=2027-01-01 | end_date=2029-12-31 | term=3 years | amount= | governing_law=`,
	`技术服务协议
本协议由杭州拾光网络科技有限公司（以下简称“甲方”）与宁波云杉数据有限公司（以下简称“乙方”）于2027年4月6日签订。
服务费共计35.8万元。服务期为十八个月，期满前30日双方可协商续签一年。保密期限为五年。
任何一方违约，应向守约方支付服务费百分之十五的违约金。
=> parties=杭州拾光网络科技有限公司; 宁波云杉数据有限公司 | effective_date=2027-04-06 | amount=358000.00 | term=18 months | penalty_rate=15%`,
	"委託方\t臺北晨曦貿易股份有限公司\n受託方\t廈門遠帆報關有限公司\n合同金額（萬元）\t12.5\n生效日期\t2027/02/01\n合同期限\t半年\n" +
		"=> parties=臺北晨曦貿易股份有限公司; 廈門遠帆報關有限公司 | amount=125000.00 | currency=CNY | effective_date=2027-02-01 | term=6 months",
	`保洁合同
合肥栖梧酒店管理有限公司委托安徽净朗物业服务有限公司提供保洁服务，自2027年6月1日起为期一年，全年费用96,000元，按季支付。
甲方逾期付款的，按日支付未付金额3‰的滞纳金。
=> parties=合肥栖梧酒店管理有限公司; 安徽净朗物业服务有限公司 | effective_date=2027-06-01 | term=1 year | amount=96000.00 | penalty_rate=0.3%`,
	`甲方：________
乙方：________
合同总价：____元。乙方应于2027年5月1日前交货，甲方在收货后30日内付款。
甲方（盖章）：　　乙方（盖章）：
日期：　年　月　日
=> parties= | amount= | effective_date= | term= | penalty_rate=`,
	`购销合同
需方：长沙麓鸣食品有限公司
供方：岳阳丰穗米业有限公司
品名	数量	单价	金额
大米	200	150	30000
合计	200		30000
本合同有效期自2027年1月1日至2027年12月31日。
=> amount=30000.00 | effective_date=2027-01-01 | end_date=2027-12-31 | term=`,
}

func TestEnglishContracts(t *testing.T) { check(t, builtIn(t, "contract"), englishContracts...) }
func TestChineseContracts(t *testing.T) { check(t, builtIn(t, "contract"), chineseContracts...) }

"""Closed word lists. Saved models hold each class by its position, so add classes only at the end."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split(" | "))


# Words that tend to stand at the edge of an answer, or that show what kind of answer it is.
WORD_CLASSES = {
    "comma": _words(","),
    "stop": _words(". | ! | ? | … | ;"),
    "colon": _words(":"),
    "opening": _words("( | ["),
    "closing": _words(") | ]"),
    "quote": _words("\" | “ | ” | ' | ‘ | ’"),
    "dash": _words("- | – | — | /"),
    "copula": _words("là | tức | tức là | nghĩa là | gọi là"),
    "and": _words("và | hoặc | hay | cùng | lẫn"),
    "but": _words("nhưng | tuy nhiên | tuy | dù | mặc dù | song | còn | thì | nếu"),
    "cause": _words("do | vì | bởi | bởi vì | nhờ | tại vì | nguyên nhân | lý do"),
    "purpose": _words("để | nhằm | mục đích | mục tiêu | hòng"),
    "result": _words("nên | khiến | cho nên | do đó | vì vậy | vì thế | dẫn | gây"),
    "clause": _words("rằng | mà"),
    "when": _words("khi | lúc | sau | trước | hồi | kể"),
    "at": _words("ở | tại | trên | dưới | giữa | trong | ngoài"),
    "into": _words("vào"),
    "range": _words("từ | đến | tới | sang"),
    "of": _words("của"),
    "with": _words("với | bằng | về | theo | cho | qua | đối với | thông qua"),
    "tense": _words("đã | đang | sẽ | cũng | vẫn | từng | đều | lại | phải | có thể"),
    "passive": _words("được | bị"),
    "negation": _words("không | chưa | chẳng | không thể | chưa từng | không hề | chả"),
    "plural": _words("các | những | nhiều | mọi | một số"),
    "one": _words("một"),
    "about": _words("khoảng | hơn | gần | chừng | xấp xỉ | ít nhất | chỉ"),
    "listing": _words("như | gồm | bao gồm | thành | trở thành"),
    "has": _words("có"),
    "date": _words("năm | tháng | ngày | thế kỷ | thế kỉ | thập niên | thập kỷ | mùa | thời | thời kỳ | giờ | tcn"),
    "pronoun": _words("ông | bà | họ | nó | chúng | này | đó | đây | ấy"),
    "deed": _words("việc | sự | cuộc | cách"),
    "unit": _words("% | km | m | km² | mét | kg | tấn | usd | đô la | dặm | ha | tuổi | lần | độ | phần trăm"),
    "title": _words("vua | tướng | tổng thống | chủ tịch | thủ tướng | hoàng đế | giáo hoàng | đại tướng | nữ hoàng"),
    "region": _words("thành phố | tỉnh | huyện | nước | vùng | miền | đảo | sông | núi | phía | khu vực | bang | quận"),
}
NUMBER_WORDS = _words(
    "hai | ba | bốn | sáu | bảy | tám | chín | mười | mươi | trăm | nghìn | ngàn | triệu | tỷ | tỉ | nửa"
)

# pyvi's parts of speech.
TAGS = ("N", "Np", "Nc", "Nu", "Ny", "V", "A", "P", "R", "L", "M", "E", "C", "T", "X", "F")

# The kinds of question, each with the phrases that ask it. The first kind that matches wins.
QUESTION_KINDS = {
    "why": "(tại|vì|do) (sao|đâu)|(nguyên nhân|nguyên do|lý do|lí do|cớ) (gì|nào)"
    "|(vì|nhờ|do) (điều gì|vào đâu)|nhờ đâu",
    "purpose": "(mục đích|mục tiêu) (gì|nào)|(để|nhằm) (làm )?gì",
    "when": "(khi|lúc|hồi) nào|bao giờ|(năm|tháng|ngày|thế kỷ|thế kỉ|thập niên) (nào|bao nhiêu|(thứ )?mấy)"
    "|(thời gian|thời điểm|thời kỳ|thời kì|giai đoạn) nào",
    "amount": "bao (nhiêu|lâu|xa)|mấy",
    "how": "(như )?thế nào|ra sao|(bằng )?cách nào|làm sao",
    "who": "ai(?! cập)|(người|nhân vật) nào",
    "where": "(?<=[ởừạếới] )đâu|(nơi|địa điểm|vị trí|khu vực) nào",
    "deed": "làm (những )?(điều |việc )?gì|(hành động|động thái) (gì|nào)",
    "event": "(điều|việc|chuyện|cái) gì|(điều|sự kiện) nào",
    "definition": "(?<=là )(những )?gì",
    "what": "gì",
    "which": "nào",
    "identity": "đâu",
}
# In "Nguyên nhân của nạn đói là gì?" the noun, not the question word, says what is asked.
TOPICS = {
    "cause": "nguyên nhân|nguyên do|lý do|lí do|khiến|dẫn đến",
    "purpose": "mục đích|mục tiêu|nhiệm vụ|vai trò|chức năng",
    "name": "tên|gọi|biệt danh|mệnh danh",
    "result": "kết quả|hậu quả|hệ quả|tác động|ảnh hưởng|ý nghĩa",
}

# Unanswerable questions are often written by swapping one side of a pair for the other.
OPPOSITES = tuple(
    tuple(pair.split("/"))
    for pair in _words(
        "tăng/giảm | trước/sau | lớn/nhỏ | cao/thấp | nhiều/ít | đầu/cuối | bắc/nam | đông/tây | trên/dưới"
        " | trong/ngoài | thắng/bại | thắng/thua | thành công/thất bại | bắt đầu/kết thúc | ủng hộ/phản đối"
        " | ủng hộ/chống | mạnh/yếu | nhanh/chậm | dài/ngắn | mới/cũ | giàu/nghèo | nóng/lạnh | xa/gần | sớm/muộn"
        " | giống/khác | dễ/khó | tốt/xấu | sống/chết | sinh/mất | mở/đóng | mua/bán | xuất khẩu/nhập khẩu"
        " | chấp nhận/từ chối | đồng ý/từ chối | tấn công/phòng thủ | phát triển/suy | rộng/hẹp | nặng/nhẹ"
        " | tích cực/tiêu cực | trực tiếp/gián tiếp | cho phép/cấm | nam/nữ | cha/mẹ | vợ/chồng | nhất/hai"
    )
)

# The type of answer that a question's head noun calls for: "Quốc gia nào ...?", "Nguyên nhân ... là gì?"
ANSWER_TYPES = {
    "person": _words(
        "người | nhân vật | vua | vị | tướng | tổng thống | thủ tướng | chủ tịch | hoàng đế | giáo hoàng | ông | bà"
        " | tác giả | lãnh đạo | nhà khoa học | nhà văn | quốc vương | nữ hoàng | bộ trưởng | con trai | con gái"
    ),
    "place": _words(
        "quốc gia | nước | đất nước | thành phố | tỉnh | huyện | quận | bang | tiểu bang | vùng | khu vực | miền | nơi"
        " | đảo | hòn đảo | quần đảo | sông | núi | biển | châu lục | lục địa | lãnh thổ | địa điểm | địa phương"
        " | thủ đô | cường quốc | vương quốc | địa danh | thị trấn | hướng | phía | vị trí | cảng"
    ),
    "name": _words(
        "tên | tên gọi | biệt danh | danh hiệu | tổ chức | cơ quan | đảng | công ty | hãng | tập đoàn | trường"
        " | đại học | lực lượng | đơn vị | triều đại | dân tộc | bộ tộc | tôn giáo | ngôn ngữ | tiếng | tác phẩm"
        " | hiệp ước | hiệp định | đạo luật | văn bản | công trình | chiến dịch | trận | giải | giải thưởng"
        " | chức | chức vụ | thuật ngữ | phe | báo | album | hội nghị | bảo tàng | sân bay"
    ),
    "time": _words(
        "năm | tháng | ngày | thời gian | thời điểm | thời kỳ | thời kì | giai đoạn | thế kỷ | thế kỉ | mùa"
    ),
    "amount": _words("số lượng | số | dân số | diện tích | tỷ lệ | tỉ lệ | nhiệt độ | chiều | độ cao | hạng"),
    "cause": _words("nguyên nhân | nguyên do | lý do | lí do"),
    "purpose": _words("mục đích | mục tiêu | nhiệm vụ | vai trò | chức năng | tác dụng | ý định"),
    "result": _words("kết quả | hậu quả | hệ quả | tác động | ảnh hưởng | ý nghĩa | kết cục"),
    "manner": _words(
        "đặc điểm | tình hình | tình trạng | nội dung | quan điểm | thái độ | phản ứng | điểm | nhận định"
    ),
    "deed": _words("hành động | động thái | biện pháp | quyết định | việc làm | chính sách"),
    "event": _words("sự kiện | điều | biến cố"),
    "thing": frozenset[str](),
}
NAMED_ANSWERS = ("person", "place", "name")
SHORT_ANSWERS = (*NAMED_ANSWERS, "time", "amount")
# The kinds of question that need no head noun to show it.
TYPE_OF_KIND = {
    "why": "cause", "purpose": "purpose", "when": "time", "amount": "amount", "how": "manner", "who": "person",
    "where": "place", "deed": "deed", "event": "event",
}  # fmt: skip

# To tell a person's name from a place's.
SURNAMES = _words(
    "nguyễn | trần | lê | phạm | hoàng | huỳnh | phan | vũ | võ | đặng | bùi | đỗ | ngô | dương | lý | trịnh | đinh"
    " | trương | vương | lưu | chu | tôn | tưởng | mao | kim | lâm | triệu | mạc | lương | hồ"
)
PLACES = _words(
    "việt nam | trung quốc | nhật | nhật bản | hàn quốc | triều tiên | mông cổ | đài loan | lào | campuchia | thái lan"
    " | myanmar | malaysia | singapore | indonesia | philippines | ấn độ | pakistan | afghanistan | iran | iraq | syria"
    " | israel | ba tư | ả rập | thổ nhĩ kỳ | ai cập | libya | algérie | maroc | nam phi | nga | liên xô | ukraina"
    " | ba lan | đức | áo | hungary | séc | românia | hy lạp | ý | italia | la mã | thụy sĩ | pháp | bỉ | hà lan | anh"
    " | scotland | ireland | đan mạch | thụy điển | na uy | phần lan | tây ban nha | bồ đào nha | mỹ | hoa kỳ | canada"
    " | méxico | mexico | cuba | brasil | argentina | chile | peru | úc | new zealand | châu âu | châu á | châu phi"
    " | châu mỹ | âu | á | phi | bắc mỹ | nam mỹ | đông nam á | trung đông | thái bình dương | đại tây dương"
    " | địa trung hải | hà nội | sài gòn | huế | bắc kinh | luân đôn | london | paris | berlin | roma | moskva"
    " | new york"
)
